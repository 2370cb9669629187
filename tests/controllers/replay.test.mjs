// Holds the engine's controllers to what the real kube-controller-manager did in each story.
import assert from "node:assert/strict";
import { test } from "node:test";
import { differences, differencesFromDumps, stepsFromDumps } from "./compare.mjs";
import { readDumps, readRecording } from "./recording.mjs";
import { stories } from "./stories.mjs";

const assertNone = (lines) => assert.ok(lines.length === 0, ["It differs:", ...lines].join("\n"));

function recordingOf(name) {
  const recording = readRecording(name, stories[name]);
  assert.ok(recording, `The story is new or has changed; run: npm run controllers -- ${name}`);
  return recording;
}

for (const [name, story] of Object.entries(stories)) {
  test(`${name} ends as on a real cluster`, async () => {
    assertNone(await differences(story, recordingOf(name)));
  });

  if (stepsFromDumps(story).length === 0) continue;
  test(`${name} goes on from real dumps as it did on the cluster`, async () => {
    assertNone(await differencesFromDumps(story, recordingOf(name), readDumps(name)));
  });
}
