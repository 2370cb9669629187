// Holds what the essay says to the engine. Each claim quotes its section, so neither can change alone.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { moved, workingControls } from "../../web/src/input/controls/controls.ts";
import { readInput } from "../../web/src/input/read.ts";
import { filesUnder } from "../support/files.mjs";

const MESSAGE =
  "0/3 nodes are available: 1 Insufficient cpu, 1 node(s) didn't match Pod's node affinity/selector, 1 node(s) had untolerated taint(s).";

/** Where each pod ends: a node, or null for Pending. */
const places = (wanted) => (run) => {
  for (const [pod, node] of Object.entries(wanted)) assert.equal(run.pod(pod).node ?? null, node);
};

/** The points of node-a and node-b, from one plugin or from all. */
const points = (plugin, wanted) => (run) => {
  const { scores } = run.attempts.at(-1);
  const of = (all) => (plugin ? all[plugin] : Object.values(all).reduce((sum, one) => sum + one));
  assert.deepEqual([of(scores["node-a"]), of(scores["node-b"])], wanted);
};

const is = (read, wanted) => (run) => assert.deepEqual(read(run), wanted);
const victims = ({ attempts: [{ preemption }] }) =>
  preemption.candidates.find(({ node }) => node === preemption.node).victims;
const victimsOnB = ({ attempts: [{ preemption }] }) =>
  preemption.candidates.find(({ node }) => node === "node-b").victims.toSorted();
const tries = ({ attempts }) => attempts.length;
const placed = ({ pods }) => Object.values(pods).filter(({ node }) => node).length;
const nodes = ({ summary }) => summary.nodes;
const leaving = ({ pods }) =>
  Object.keys(pods)
    .filter((key) => pods[key].terminating)
    .sort();
const hint = ({ trace }) =>
  trace.findLast(({ event, answers }) => answers && event === "NodeAdd").answers[0].why;

/** By figure: the words, where the control stands, and what must then hold. */
const CLAIMS = {
  "one-pod": [
    ["too large for node-a, and fits on node-b", 6, places({ db: "node-b" })],
    ["Raise the request to 9 cpu. Now db fits on neither", 9, places({ db: null })],
  ],
  requests: [
    ["At first import is Pending", 6, places({ import: null })],
    ["db to 4 cpu, and import fits on node-b", 4, places({ import: "node-b" })],
  ],
  filters: [
    ["Only node-c passes both", "ssd", places({ import: "node-c" })],
    ["with hdd. Now import is Pending", "hdd", places({ import: null })],
  ],
  taints: [
    [MESSAGE, "off", is(({ pod }) => pod("import").message.slice(0, MESSAGE.length), MESSAGE)],
    ["the toleration, and it goes to node-c", "on", places({ import: "node-c" })],
  ],
  scores: [
    ["At 1 cpu, node-a wins by 50 points to 37", 1, points("NodeResourcesFit", [50, 37])],
    ["give both nodes 375 points", 1, points(undefined, [375 + 50, 375 + 37])],
    ["At 2 cpu it is a tie, with 25 each", 2, points(undefined, [375 + 25, 375 + 25])],
    ["At 3 cpu, node-a would be full, so node-b wins", 3, places({ "shop-1": "node-b" })],
  ],
  preferences: [
    ["gets 200 points for it", "west", points("NodeAffinity", [0, 200])],
    ["node-b wins by 612 points to 425", "west", points(undefined, [425, 612])],
    ["Nobody gets the 200 points", "north", points("NodeAffinity", [0, 0])],
    ["shop-1 goes to node-a", "north", places({ "shop-1": "node-a" })],
  ],
  spread: [
    ["to 2, and nothing changes", 2, places({ "shop-3": "node-a" })],
    ["At 3, node-b passes the filter, and wins", 3, places({ "shop-3": "node-b" })],
  ],
  framework: [
    ["down to two", 1, is(({ attempts }) => Object.keys(attempts[0].scores).length, 2)],
    ["to 3 cpu. No node is left after Filter", 3, places({ sms: null })],
  ],
  binding: [
    ["there is no room for sync", "is slow", places({ sms: null, sync: null })],
    ["and sync takes it", "fails", places({ sms: null, sync: "node-a" })],
  ],
  once: [
    ["its three pods stay", "NoSchedule", is(leaving, [])],
    [
      "All three pods on node-b begin to shut down",
      "NoExecute",
      is(leaving, ["default/db", "default/shop-1", "default/shop-2"]),
    ],
  ],
  queues: [
    ["Let five minutes pass. stats is not tried again", 5, is(tries, 1)],
    ["the pod had a second try, and went back", 6, is(tries, 2), places({ stats: null })],
  ],
  hints: [
    ["3 cpu, and the hint is still Skip", 3, is(hint, "HintSaidSkip")],
    ["At 4 cpu it is Queue", 4, is(hint, "HintSaidQueue"), places({ stats: "node-d" })],
  ],
  backoff: [1, 2, 4, 8, 10, 10].map((seconds, index) => [
    "It shows 1, 2, 4 and 8 seconds, and then stays at 10",
    `${index + 1}`,
    is(tries, index + 1),
    is(({ trace, summary }) => trace.at(-1).backoffUntil - summary.duration, seconds * 1000),
  ]),
  preemption: [
    ["So sync must go", 100, is(victims, ["default/sync"])],
    [
      "node-b would have to give up two web servers",
      700,
      is(victimsOnB, ["default/shop-1", "default/shop-2"]),
    ],
    ["So sms is the victim", 700, is(victims, ["default/sms"])],
  ],
  nomination: [
    ["At 25 seconds, wallet still waits", 25, places({ wallet: null })],
    ["is bound to node-b", 35, places({ wallet: "node-b" })],
  ],
  gang: [
    ["so none is bound", 3, is(placed, 0)],
    ["a fourth GPU. All four pods are bound", 4, is(placed, 4)],
  ],
  autoscaler: [
    ["the autoscaler adds a second node", 3, is(nodes, 2), is(placed, 3)],
    ["5 copies, and the group grows to three nodes", 5, is(nodes, 3), is(placed, 5)],
    ["Ask for 7, and one copy stays Pending", 7, is(nodes, 3), is(placed, 6)],
  ],
};

const read = (file) => readFileSync(fromRoot(file), "utf8");
const [, ...SECTIONS] = read("docs/how-it-works.md").split(/^### /m);
const figuresIn = (section) =>
  [...section.matchAll(/\/essay\/([\w-]+)\.yaml "live"/g)].map(([, name]) => name);

async function play(scenario) {
  const report = await runScenario(scenario);
  assert.deepEqual(report.warnings, []);
  const attempts = report.trace.filter(({ type }) => type === "attempt");
  return { ...report, attempts, pod: (name) => report.pods[`default/${name}`] };
}

test("each section of the essay has one figure, and says what to try", () => {
  assert.deepEqual(
    SECTIONS.map(figuresIn),
    Object.keys(CLAIMS).map((name) => [name]),
  );
  assert.deepEqual(
    SECTIONS.filter((section) => !section.includes("> **Try it.**")),
    [],
  );
  const files = Object.keys(CLAIMS).map((name) => `examples/essay/${name}.yaml`);
  assert.deepEqual(filesUnder("examples/essay", /./), files.sort());
});

for (const [name, claims] of Object.entries(CLAIMS)) {
  test(`the essay is right about its figure "${name}"`, async () => {
    const section = SECTIONS.find((one) => figuresIn(one).includes(name));
    const text = section.replace(/^> |[`*]/gm, "").replace(/\s+/g, " ");
    const { scenario } = readInput([{ content: read(`examples/essay/${name}.yaml`) }]);
    const [control, ...others] = workingControls(scenario);
    assert.deepEqual(others, []);
    const { expectations } = await play(scenario);
    assert.deepEqual(
      expectations.filter(({ passed }) => !passed),
      [],
    );

    for (const [words, setting, ...checks] of claims) {
      assert.ok(text.includes(words), `the essay no longer says "${words}"`);
      const position = control.options?.findIndex(({ label }) => label === setting) ?? setting;
      assert.ok(control.options || (position >= control.min && position <= control.max), words);
      const run = await play(moved(scenario, control, position));
      for (const check of checks) assert.doesNotThrow(() => check(run), words);
    }
  });
}
