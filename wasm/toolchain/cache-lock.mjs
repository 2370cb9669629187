import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { progress } from "./commands.mjs";
import { fromCache } from "./paths.mjs";

/**
 * Keeps two set-ups from each taking the other's unfinished install for a broken one.
 * @param {() => Promise<void>} install
 */
export async function withCacheLock(install) {
  const lock = fromCache("install.lock");
  mkdirSync(fromCache(), { recursive: true });
  for (let waited = false; !take(lock); waited = true) {
    if (!waited) progress(`Waiting for another set-up, which holds ${lock}`);
    await sleep(1000);
  }
  try {
    await install();
  } finally {
    rmSync(lock, { force: true });
  }
}

/** @param {string} lock */
function take(lock) {
  if (isAbandoned(lock)) rmSync(lock, { force: true });
  try {
    writeFileSync(lock, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  }
}

/** @param {string} lock */
function isAbandoned(lock) {
  try {
    const holder = Number(readFileSync(lock, "utf8"));
    if (!holder || holder === process.pid) return true;
    process.kill(holder, 0); // Signal 0 only asks whether the process exists.
    return false;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/** @param {unknown} error */
function codeOf(error) {
  return /** @type {NodeJS.ErrnoException} */ (error).code;
}
