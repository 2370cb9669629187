// Runs commands.txt with real kubectl against a real API server and scheduler, and writes
// recording.json. Usage: node tests/kubectl/record.mjs PATH_TO_KUBECTL
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { loadAll } from "js-yaml";
import { ControlPlane } from "../oracle/real/control-plane.mjs";

const RELEASE = "1.34.3";
const here = (name) => new URL(name, import.meta.url);
const plane = await ControlPlane.start(RELEASE);
for (const object of loadAll(readFileSync(here("cluster.yaml"), "utf8"))) {
  await plane.api.create(object);
}
const scheduler = await plane.startScheduler({ flags: ["--secure-port=0", "-v=3"] });
await sleep(3000);

const env = {
  PATH: `${dirname(resolve(process.argv[2]))}:/usr/bin:/bin`,
  HOME: plane.dir,
  KUBECONFIG: join(plane.dir, "kubeconfig"),
};
const session = [];
for (const command of readFileSync(here("commands.txt"), "utf8").split(/\n(?=kubectl|cat |$)/)) {
  if (!command) continue;
  const script = `exec 2>&1\n${command}`;
  const { stdout, status } = spawnSync("sh", ["-c", script], { env, timeout: 30_000 });
  session.push({ command, failed: status !== 0, printed: String(stdout).split("\n").slice(0, -1) });
}
writeFileSync(
  here("recording.json"),
  `${JSON.stringify({ release: RELEASE, session }, null, 2)}\n`,
);
await scheduler.stop();
await plane.stop();
process.exit();
