import { spawn } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { fromRoot } from "./paths.mjs";

/** Something that the user can fix. It is printed as a message, without a stack. */
export class SetupError extends Error {}

/**
 * Runs a script's body, and turns a `SetupError` into a message and exit status 1.
 * @param {() => Promise<void>} main
 */
export async function runScript(main) {
  try {
    await main();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(`\nschedscope: ${error.message}`);
    process.exitCode = 1;
  }
}

/**
 * Progress goes to standard error, so that `npm pack --json` and the like stay readable.
 * @param {string} message
 */
export function progress(message) {
  console.error(`==> ${message}`);
}

/**
 * The first of these programs that is on PATH.
 * @param {...string} names
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
}

/** @param {string} path */
export function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** @typedef {{ env?: NodeJS.ProcessEnv, cwd?: string }} RunOptions */

/**
 * Runs a program with its output shown. Throws if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export async function run(program, args, options) {
  const child = spawn(program, args, { cwd: fromRoot(), stdio: ["ignore", 2, 2], ...options });
  const problem = await ending(child);
  if (problem) throw new SetupError(`\`${[basename(program), ...args].join(" ")}\` ${problem}.`);
}

/**
 * Runs a program and collects its output. Never throws.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export async function capture(program, args, options) {
  const child = spawn(program, args, { cwd: fromRoot(), stdio: ["ignore"], ...options });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (text) => (output += text));
  }
  const problem = await ending(child);
  return { ok: !problem, output: output || (problem ? `${program} ${problem}\n` : "") };
}

/**
 * @param {import("node:child_process").ChildProcess} child
 * @returns {Promise<string | undefined>} What went wrong, if anything.
 */
function ending(child) {
  return new Promise((resolve) => {
    child.on("error", (error) => resolve(`could not start (${error.message})`));
    child.on("close", (status, signal) => {
      resolve(status === 0 ? undefined : `failed (${signal ?? `exit status ${status}`})`);
    });
  });
}
