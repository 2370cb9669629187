// Runs each session in bash with real kubectl, against a real control plane, and writes its recording.
// Usage: node --import ./tests/support/typescript.mjs tests/kubectl/record.mjs [SESSION…]
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { loadAll } from "js-yaml";
import { RealCluster, RELEASE } from "../controllers/real-cluster.mjs";
import { ControlPlane } from "../oracle/real/control-plane.mjs";
import { commandsIn, here, read, SESSIONS } from "./sessions.mjs";

const END = "end of the command";
const ONLY_READS = /^(kubectl|k) (get|describe|wait|rollout (status|history)) /;

async function startCluster({ hasControllers, cluster }) {
  const real = hasControllers ? new RealCluster() : undefined;
  await real?.start();
  const plane = real?.plane ?? (await ControlPlane.start(RELEASE));
  for (const object of loadAll(read(cluster))) await plane.api.create(object);
  if (real) {
    await real.quiet();
    return { plane, settle: () => real.quiet(), stop: () => real.stop() };
  }
  const scheduler = await plane.startScheduler({ flags: ["--secure-port=0", "-v=3"] });
  await sleep(3000);
  return { plane, settle() {}, stop: () => scheduler.stop().then(() => plane.stop()) };
}

/** One shell for all commands, so that aliases and variables last. */
function startShell(plane) {
  const home = join(plane.dir, "home");
  mkdirSync(home);
  const config = readFileSync(join(plane.dir, "kubeconfig"), "utf8");
  plane.write("student", config.replaceAll('"c"', '"schedscope"').replaceAll('"u"', '"student"'));
  const env = {
    PATH: `${plane.bin}:/usr/bin:/bin`,
    HOME: home,
    TMPDIR: plane.dir,
    KUBECONFIG: join(plane.dir, "student"),
    LC_ALL: "C",
  };
  const bash = spawn("bash", ["-O", "expand_aliases"], { cwd: home, env });
  const lines = createInterface({ input: bash.stdout })[Symbol.asyncIterator]();
  const typed = join(plane.dir, "typed");
  const asInThePage = (line) =>
    line
      .replace(/^\S+\/typed: line \d+: /, "")
      .replaceAll(home, "/home/student")
      .replaceAll(plane.dir, "/tmp");
  return {
    stop: () => bash.stdin.end(),
    async run(command) {
      writeFileSync(typed, `${command}\n`);
      bash.stdin.write(`. ${typed} </dev/null 2>&1; printf '\\n${END} %s\\n' $?\n`);
      const watchdog = setTimeout(() => assert.fail(`this does not end: ${command}`), 45_000);
      const printed = [];
      let line;
      while (!(line = (await lines.next()).value).startsWith(END)) printed.push(asInThePage(line));
      clearTimeout(watchdog);
      return { command, failed: line !== `${END} 0`, printed: withoutLastBreak(printed) };
    },
  };
}

const withoutLastBreak = (lines) => (lines.at(-1) === "" ? lines.slice(0, -1) : lines);

const wanted = process.argv.slice(2);
for (const one of SESSIONS.filter(({ name }) => !wanted.length || wanted.includes(name))) {
  const cluster = await startCluster(one);
  const shell = startShell(cluster.plane);
  const session = [];
  for (const command of commandsIn(read(`sessions/${one.name}.txt`))) {
    session.push(await shell.run(command));
    if (!ONLY_READS.test(command)) await cluster.settle();
  }
  const recording = JSON.stringify({ release: RELEASE, session }, null, 2);
  writeFileSync(here(`sessions/${one.name}.json`), `${recording}\n`);
  shell.stop();
  await cluster.stop();
}
process.exit();
