// What the Why Pending page reads, as things are given, refused and taken back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Attachments } from "../../web/src/apps/why/attachments.ts";

const file = (name, content = name) => ({ name, parts: [{ name, blob: new Blob([content]) }] });
const contents = ({ given }) => Promise.all(given.map(({ blob }) => blob.text()));

function having(...files) {
  const given = new Attachments();
  given.add(files);
  given.accept(given.attempt(), []);
  return given;
}

test("accepted text leaves the box, and is read before what follows", async () => {
  const given = new Attachments();
  given.addText("nodes");
  given.accept(given.attempt(), []);
  assert.equal(given.text, "");
  given.addText("pods");
  assert.deepEqual(await contents(given.attempt()), ["nodes", "pods"]);
});

test("refused text stays until something else is given, and is not lost then", async () => {
  const given = having(file("nodes"));
  given.addText("table");
  given.attempt();
  given.refuse(undefined, true);
  assert.equal(given.text, "table");
  given.add([file("pods")]);
  assert.deepEqual(await contents(given.attempt()), ["nodes", "pods"]);
  assert.equal(given.discardedText, "table");
});

test("a refused file neither stays nor takes its namesake with it", async () => {
  const given = having(file("dump", "good"));
  given.add([file("dump", "cut off"), file("budgets")]);
  assert.deepEqual(await contents(given.attempt()), ["cut off", "budgets"]);
  given.refuse("dump", false);
  assert.deepEqual(await contents(given.attempt()), ["good", "budgets"]);
});

test("new input that makes accepted input wrong is the one to go", async () => {
  const given = having(file("pods"));
  given.add([file("limits")]);
  given.attempt();
  given.refuse("pods", false);
  given.add([file("nodes")]);
  assert.deepEqual(await contents(given.attempt()), ["pods", "nodes"]);
});

test("cancelled input is tried again alone, and dropped for anything else", async () => {
  const given = new Attachments();
  given.add([file("first")]);
  given.setAsideAll();
  assert.deepEqual(await contents(given.attempt()), ["first"]);
  given.setAsideAll();
  given.addText("second");
  assert.deepEqual(await contents(given.attempt()), ["second"]);
});

test("the sample, and a dump that a newer one replaces, leave the list", () => {
  const given = having({ ...file("sample"), isSample: true });
  given.add([file("monday"), file("tuesday")]);
  given.accept(given.attempt(), ["monday"]);
  assert.deepEqual([given.all.map(({ name }) => name), given.replaced], [["tuesday"], ["monday"]]);
});
