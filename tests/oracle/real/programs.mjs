// Where a release's real programs are: in a folder that the user names, in the cache, or on conda-forge.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fromCache } from "../../../wasm/toolchain/paths.mjs";
import { LANES, minorOf } from "../lanes.mjs";

const PROGRAMS = ["etcd", "kube-apiserver", "kube-scheduler", "kube-controller-manager"];
const ON_CONDA_FORGE = new Set(["1.32.3", "1.33.4", "1.34.3"]);

export class ProgramsMissing extends Error {}

const missingIn = (bin) => PROGRAMS.filter((program) => !existsSync(join(bin, program)));

function versionOf(bin, program) {
  const answer = execFileSync(join(bin, program), ["--version"], { encoding: "utf8" });
  const [, version] = /v(1\.\d+\.\d+)/.exec(answer) ?? [];
  if (!version) throw new Error(`${join(bin, program)} names no release: ${answer.trim()}`);
  return version;
}

function describe(bin) {
  const missing = missingIn(bin);
  if (missing.length) throw new Error(`${bin} lacks ${missing.join(", ")}`);
  return {
    bin,
    release: versionOf(bin, "kube-scheduler"),
    serverRelease: versionOf(bin, "kube-apiserver"),
  };
}

function install(release, prefix) {
  const packages = [`kubernetes-server=${release}`, "etcd"];
  try {
    execFileSync(
      "micromamba",
      ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", ...packages],
      { stdio: "inherit" },
    );
  } catch (cause) {
    throw new ProgramsMissing(`micromamba could not install ${release}: ${cause.message}`, {
      cause,
    });
  }
}

function find(release) {
  const folders = (process.env.SCHEDSCOPE_PROGRAMS ?? "").split(delimiter).filter(Boolean);
  const named = folders
    .map((folder) => describe(resolve(folder)))
    .find((programs) => minorOf(programs.release) === minorOf(release));
  if (named) return named;

  const prefix = fromCache(`kubernetes-${release}`);
  const bin = join(prefix, "bin");
  if (ON_CONDA_FORGE.has(release)) {
    if (missingIn(bin).length) install(release, prefix);
    return { bin, release, serverRelease: release };
  }
  if (missingIn(bin).length)
    throw new ProgramsMissing(
      `conda-forge has no ${release}. Put ${PROGRAMS.join(", ")} in a folder, and name it in SCHEDSCOPE_PROGRAMS`,
    );
  return describe(bin);
}

const found = new Map();

/** The folder `bin`, with its scheduler's `release` and its `serverRelease`. A named folder may hold another patch release. */
export function programsOf(release) {
  if (!found.has(release)) found.set(release, find(release));
  return found.get(release);
}

/** The lanes of the option `--lanes`, which must all have programs; without it, those that have. `report` is told of the rest. */
export function lanesToPlay(option, report = console.log) {
  return (option?.split(",") ?? Object.keys(LANES)).filter((lane) => {
    if (!Object.hasOwn(LANES, lane))
      throw new Error(`--lanes: "${lane}" is not one of ${Object.keys(LANES).join(", ")}`);
    try {
      return programsOf(LANES[lane].release);
    } catch (error) {
      if (option || !(error instanceof ProgramsMissing)) throw error;
      report(`Lane ${lane} is left out: ${error.message}`);
      return false;
    }
  });
}
