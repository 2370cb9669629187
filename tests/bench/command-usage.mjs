import { spawnSync } from "node:child_process";
import { CLI } from "../contract/schedscope.mjs";

const REPORT_USAGE = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))`;

/** What one run of a command line prints and takes, under a 512 MB heap. */
export function measureCommand(args, cli = CLI, { input, exitsWith = 0 } = {}) {
  const started = performance.now();
  const { status, stdout, stderr, error } = spawnSync(
    process.execPath,
    ["--max-old-space-size=512", "--import", REPORT_USAGE, cli, ...args],
    { maxBuffer: 1e9, input },
  );
  const seconds = (performance.now() - started) / 1000;
  if (status !== exitsWith) throw error ?? new Error(`${args.join(" ")}: ${stderr}`);
  const usage = JSON.parse(String(stderr).trim().split("\n").at(-1));
  return {
    output: stdout,
    errors: String(stderr),
    seconds,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    megabytes: Math.round(usage.maxRSS / 1000),
  };
}
