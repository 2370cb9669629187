// Each target's first inputs and dictionary, from the examples, the recordings and `cases`.
import { readFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { readInput } from "../../web/src/input/read.ts";
import { filesUnder } from "../support/files.mjs";

const read = (file) => readFileSync(fromRoot(file), "utf8");
const linesOf = (file) => read(file).split("\n").filter(Boolean);
const recorded = (name) => linesOf(`tests/recordings/${name}.jsonl`).map((row) => JSON.parse(row));

const examples = filesUnder("examples", /\.yaml$/)
  .filter((file) => file.split("/").length === 2)
  .map((file) => readInput([{ content: read(file) }]).scenario);
const scenarios = [
  ...examples,
  ...filesUnder("tests/recordings", /\.json$/).map((file) => JSON.parse(read(file)).scenario),
  ...recorded("verdicts").map(({ scheduler, cluster }) => ({
    ...{ apiVersion: "schedscope/v1", kind: "Scenario" },
    ...{ scheduler, cluster },
  })),
];

/** Every key and value, at any depth. */
function* entriesOf(value) {
  if (typeof value !== "object" || value === null) return;
  for (const entry of Object.entries(value)) {
    yield entry;
    yield* entriesOf(entry[1]);
  }
}

const entries = [...entriesOf(scenarios)];
const valuesAt = (pattern) => entries.filter(([key]) => pattern.test(key)).map(([, at]) => at);
const textsAt = (pattern) => valuesAt(pattern).filter((value) => typeof value === "string");

function selectorSeeds() {
  const parts = Object.entries({
    labels: /^labels$/,
    selector: /^(label|namespace)Selector$/,
    nodeSelector: /^required$/,
    affinity: /^affinity$/,
    topologySpreadConstraints: /^topologySpreadConstraints$/,
  }).map(([name, pattern]) => [name, valuesAt(pattern)]);
  return Array.from({ length: 300 }, (_, index) =>
    Object.fromEntries(parts.map(([name, values]) => [name, values[index % values.length]])),
  );
}

function conversation(scenario) {
  const [run, frame] = ["r", 3];
  const looks = ["view", "records", "events", "objects", "cut"].map((op) => ({ op, run, frame }));
  const nameOf = (kind) => scenario.cluster?.find((each) => each.kind === kind)?.metadata.name;
  return [
    { op: "load", run, scenario },
    { op: "advance", run, frames: 20, mostVerdicts: 2 },
    ...looks,
    { op: "cut", run, frame: 1, time: 5 },
    { op: "objects", run, frame, kind: "Pod", namespace: "default", name: nameOf("Pod") },
    { op: "nodeInfo", run, frame, node: nameOf("Node") },
    { op: "pod", run, frame, pod: `default/${nameOf("Pod")}` },
    { op: "close", run },
  ];
}

const json = (value) => JSON.stringify(value);
const jsonWords = () =>
  entries
    .flat()
    .filter((word) => typeof word === "string")
    .map(json);
const words = (text) => text.split(" ");

/** For each target: its `seeds`, the words of its `dictionary`, and the `longest` input to try. */
export const TARGETS = {
  quantity: () => ({
    seeds: textsAt(/^(cpu|memory|storage|pods|value)$/),
    dictionary: words("n u m k M G T P E Ki Mi Gi Ti Pi Ei e- E+ 9223372036854775807"),
    longest: 200,
  }),
  time: () => ({
    seeds: textsAt(/^(wait|duration|timeout)$|Time(stamp)?$/),
    dictionary: words("ns us µs ms s m h T Z +23:59 -00:00 0000 9999 -02-29 2562047h47m16.854s"),
    longest: 200,
  }),
  cel: () => ({
    seeds: recorded("selectors").flatMap(({ expression }) => expression ?? []),
    dictionary: [
      ...(read("core/cel/library.cpp").match(/(?<=")\w+(?=")/g) ?? []),
      ...words("cel.bind( has( .all( .exists( .exists_one( .? [? && || 9223372036854775807 1e308"),
      ...words("\t (?i) (?: {1,1000} [^ \\d \\w -rc.1 +build"),
    ],
    longest: 600,
  }),
  selector: () => ({ seeds: selectorSeeds().map(json), dictionary: jsonWords(), longest: 4000 }),
  scenario: () => ({ seeds: scenarios.map(json), dictionary: jsonWords(), longest: 12000 }),
  protocol: () => ({
    seeds: examples.flatMap((scenario) => [
      conversation(scenario).map(json).join("\n"),
      json({ op: "report", trace: true, scenario }),
    ]),
    dictionary: jsonWords(),
    longest: 6000,
  }),
};

/** The inputs that once broke a target, and seeds that nothing else gives. */
export const casesOf = (target) => linesOf(`tests/fuzz/cases/${target}.txt`);
