// The still picture of a pasted message.
import assert from "node:assert/strict";
import { test } from "node:test";
import { svgOfMessages } from "../../web/src/views/render/messages.ts";
import { newEngine } from "../support/engines.mjs";

const engine = newEngine();
const drawn = async (text, options = {}) =>
  svgOfMessages(await engine.request("decodeMessages", { text }), options);
const wordsIn = (svg) =>
  [...svg.matchAll(/<text .*?>(.*)<\/text>/g)]
    .map(([, words]) => words.replace(/<.*?>/g, ""))
    .join(" ");
const failure = (tainted, full) =>
  `0/${tainted + full} nodes are available: ${tainted} node(s) had untolerated taint {gpu: x}, ${full} Insufficient cpu.`;

test("it has each filter's count and each clause's meaning, and a user's text stays text", async () => {
  const svg = await drawn(failure(3, 4));
  assert.match(
    wordsIn(svg),
    /Taints TaintToleration 3 stop Free resources NodeResourcesFit 4 stop/,
  );
  assert.match(wordsIn(svg), /4 nodes: Insufficient cpu The pod requests more cpu/);
  assert.match(await drawn("0/1 nodes are available: 1 <b>odd</b>."), /&#60;b&#62;odd/);
  assert.doesNotMatch(wordsIn(await drawn(failure(3, 4), { bare: true })), /Insufficient/);
});

test("its boxes stay inside the narrowest picture, however many nodes there are", async () => {
  for (const counts of [
    [1, 1],
    [10, 10],
    [1, 4999],
  ]) {
    const svg = await drawn(failure(...counts), { width: 320 });
    assert.match(svg, /viewBox="0 0 320 /, `${counts}`);
  }
});
