// On a busy machine, a silent program may only be waiting for a processor. Linux can tell.
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const LOOK_MS = 20;
const LOOKS = 2;
const GIVE_UP_MS = 120_000;

function hasWork(pid) {
  try {
    return readdirSync(`/proc/${pid}/task`).some((thread) =>
      /\) [RD] /.test(readFileSync(`/proc/${pid}/task/${thread}/stat`, "latin1")),
    );
  } catch (error) {
    // The thread has ended, or this system has no /proc and only silence counts.
    if (error.code === "ENOENT" || error.code === "ESRCH") return false;
    throw error;
  }
}

/** Resolves once no thread of these programs runs or waits to run, or once `isMoot()`. A message can slip past one look. */
export async function rest(programs, isMoot = () => false) {
  const end = Date.now() + GIVE_UP_MS;
  for (let looks = 0; looks < LOOKS && !isMoot();) {
    if (Date.now() > end) throw new Error("timed out waiting for the control plane to rest");
    looks = programs.some(({ pid }) => hasWork(pid)) ? 0 : looks + 1;
    await sleep(looks ? LOOK_MS : 5 * LOOK_MS);
  }
}
