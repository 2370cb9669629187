// A story's real runs. NAME.json lists each outcome that has been seen, and in how many runs.
// NAME.dumps.gz holds the cluster's objects after each step of the first run.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { gunzipSync, gzipSync } from "node:zlib";

const fileOf = (name) => new URL(`recordings/${name}`, import.meta.url);
const digestOf = (story) =>
  createHash("sha1").update(JSON.stringify(story)).digest("hex").slice(0, 12);

/** Undefined if the story has not been recorded as it now stands. */
export function readRecording(name, story) {
  if (!existsSync(fileOf(`${name}.json`))) return undefined;
  const recording = JSON.parse(readFileSync(fileOf(`${name}.json`), "utf8"));
  return recording.story === digestOf(story) ? recording : undefined;
}

export function readDumps(name) {
  return JSON.parse(gunzipSync(readFileSync(fileOf(`${name}.dumps.gz`))));
}

export function addRun(name, story, release, { seen, dumps }) {
  const recording = readRecording(name, story) ?? { release, story: digestOf(story), outcomes: [] };
  const { outcomes } = recording;
  if (outcomes.length === 0)
    writeFileSync(fileOf(`${name}.dumps.gz`), gzipSync(JSON.stringify(dumps), { level: 9 }));
  const same = outcomes.find((outcome) => isDeepStrictEqual(outcome.seen, seen));
  if (same) same.runs++;
  else outcomes.push({ runs: 1, seen });
  writeFileSync(fileOf(`${name}.json`), `${JSON.stringify(recording, null, 1)}\n`);
}
