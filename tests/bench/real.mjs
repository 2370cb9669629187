import { get } from "node:https";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { LANES } from "../oracle/lanes.mjs";
import { ControlPlane, freePort } from "../oracle/real/control-plane.mjs";

/** The real scheduler at its best: only the time in its algorithm, with the API server idle. */
export async function realRate({ nodes, pods }) {
  const plane = await ControlPlane.start(LANES["1.34"].release);
  const objects = [...nodes, ...pods].reverse();
  const createAll = async () => {
    while (objects.length > 0) await plane.api.create(objects.pop());
  };
  await Promise.all(Array.from({ length: 16 }, createAll));
  const port = await freePort();
  const scheduler = await plane.startScheduler({
    config: { clientConnection: { qps: 5, burst: 50 } },
    flags: [
      ...[`--secure-port=${port}`, "--bind-address=127.0.0.1"],
      ...["--authorization-always-allow-paths=/metrics", "-v=0", "--vmodule=server=3"],
    ],
  });
  // A failed attempt waits for the throttled API, so pods that fit nowhere end the measurement.
  let before;
  let seen = await algorithmTime(port);
  do {
    await sleep(2000);
    [before, seen] = [seen, await algorithmTime(port)];
  } while (seen.cycles < pods.length && (seen.cycles === 0 || seen.cycles - before.cycles > 40));
  await scheduler.stop();
  await plane.stop();
  return seen.cycles / seen.seconds;
}

async function algorithmTime(port) {
  const address = { host: "127.0.0.1", port, path: "/metrics", rejectUnauthorized: false };
  const metrics = await text(
    await new Promise((resolve, reject) => get(address, resolve).on("error", reject)),
  );
  const value = (part) => {
    const line = new RegExp(`^scheduler_scheduling_algorithm_duration_seconds_${part} (.+)$`, "m");
    return Number(line.exec(metrics)?.[1] ?? 0);
  };
  return { cycles: value("count"), seconds: value("sum") };
}
