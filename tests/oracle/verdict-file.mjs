// The form of changes.jsonl and verdicts.jsonl: a line for each case, with `refusals` by release.
// There null means accepted. Only the first refusal has its reason, and the others are `true`.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { RELEASE_LANES } from "./lanes.mjs";

export const readVerdicts = (file) =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export const writeVerdicts = (file, cases) =>
  writeFileSync(file, cases.map((each) => `${JSON.stringify(each)}\n`).join(""));

const questionOf = ({ steps, featureGates, scheduler, cluster }) =>
  JSON.stringify([steps, featureGates, scheduler, cluster]);

/** The cases, each with the refusals that the file has for it, unless --all was given. */
export function withRecordedVerdicts(file, cases) {
  const old = process.argv.includes("--all") || !existsSync(file) ? [] : readVerdicts(file);
  const recorded = new Map(old.map((each) => [questionOf(each), each.refusals]));
  return cases.map((each) => ({ ...each, refusals: { ...recorded.get(questionOf(each)) } }));
}

export function addVerdict({ refusals }, release, reason) {
  refusals[release] = reason && Object.values(refusals).some(Boolean) ? true : reason;
}

/** Why the release refuses the case, in the words of the first that did, or null. */
export const refusalIn = (release, { refusals }) =>
  refusals[release] && Object.values(refusals).find((reason) => typeof reason === "string");

/** The newest and the oldest release replay every case, and the others those on which any differ. */
export function isWorthReplaying(release, { refusals }) {
  const isAtAnEnd = release === RELEASE_LANES[0] || release === RELEASE_LANES.at(-1);
  const releasesDiffer = new Set(Object.values(refusals).map(Boolean)).size > 1;
  return release in refusals && (isAtAnEnd || releasesDiffer);
}
