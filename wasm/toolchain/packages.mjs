import { existsSync, readFileSync } from "node:fs";
import { progress, run, SetupError } from "./commands.mjs";
import { fromRoot } from "./paths.mjs";

/** Installs the npm packages, unless those in `node_modules` are the lock file's. */
export async function ensurePackages() {
  if (Number.parseInt(process.versions.node) < 20) {
    throw new SetupError(`Node 20 or later is needed; this is ${process.version}.`);
  }
  const installed = lockedPackages("node_modules/.package-lock.json");
  const current = Object.entries(lockedPackages("package-lock.json")).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  );
  if (current) return;
  progress("Installing npm packages");
  await run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--loglevel=error"]);
}

/**
 * @param {string} file
 * @returns {Record<string, { version: string, optional?: boolean }>}
 */
function lockedPackages(file) {
  const path = fromRoot(file);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {};
}
