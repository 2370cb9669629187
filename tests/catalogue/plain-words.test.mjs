// Many readers have English as a second language, and search for the standard term.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { filesUnder } from "../support/files.mjs";

const INSTEAD = [
  [/\bmend(s|ed|ing)?\b/, "fix"],
  [/\bslips?\b/, "typo"],
  [/\b(draw(s|ing|n)? lots|by lot|(wins|won|loses|lost) the draw)\b/, "tie-break"],
  [/\bballast\b/, "filler pods"],
  [/\b(parked|asleep|sleeps on|(?<![`-])stuck pods?)\b/, "Pending, or in Unschedulable"],
  [/(?<!Permit.*)\bwaiting pods?\b(?!.*Permit)/, "Pending pod"],
  [/\bafresh\b/, "again"],
  [/\bfor ever\b/, "forever"],
  [/\bbears? on\b/, "affects"],
  [/\bpart ways\b/, "differ"],
  [/\bcommonest\b/, "most common"],
].map(([words, plain]) => [new RegExp(words, "i"), plain]);

const FILES = [
  "README.md",
  ...filesUnder("core/catalogue", /\.txt$/),
  ...filesUnder("web/src", /\.txt$/),
  ...filesUnder("examples", /\.yaml$/),
  ...filesUnder("docs", /\.md$/),
];

const hardWordsIn = (line) =>
  INSTEAD.flatMap(([words, plain]) => {
    const found = line.match(words);
    return found ? [`write "${plain}" for "${found[0]}"`] : [];
  });

test("sentences, examples and the manual use plain, standard words", () => {
  const found = FILES.flatMap((file) =>
    readFileSync(fromRoot(file), "utf8")
      .split("\n")
      .flatMap((line, index) => hardWordsIn(line).map((what) => `${file}:${index + 1}: ${what}`)),
  );
  assert.deepEqual(found, []);
});

test("a pod may wait at Permit, and a longer word is no match", () => {
  assert.deepEqual(hardWordsIn("Permit has a waiting pod, as recommended"), []);
  assert.deepEqual(hardWordsIn("Waiting pods"), ['write "Pending pod" for "Waiting pods"']);
});
