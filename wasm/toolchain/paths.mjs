import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** @param {...string} parts */
export function fromRoot(...parts) {
  return resolve(fileURLToPath(new URL("../..", import.meta.url)), ...parts);
}

/**
 * Tools are kept outside the clone, so that every clone and git install shares them.
 * @param {...string} parts
 */
export function fromCache(...parts) {
  const { SCHEDSCOPE_CACHE, XDG_CACHE_HOME } = process.env;
  const cache = SCHEDSCOPE_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "schedscope");
  return resolve(cache, ...parts);
}
