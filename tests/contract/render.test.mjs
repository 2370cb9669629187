import { marked } from "marked";
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { PALETTE } from "../../web/src/views/picture/palette.ts";
import { markdownText } from "../../web/src/base/escape.ts";
import { Run } from "../../web/src/model/store/run.ts";
import { svgOfRun } from "../../web/src/views/render/svg.ts";
import { newEngine } from "../support/engines.mjs";
import { example } from "../support/store.mjs";
import { HOSTILE, MARKUP } from "../support/embed.mjs";
import { node, pod } from "./cordon.mjs";
import { schedscope } from "./schedscope.mjs";

const cwd = mkdtempSync(join(tmpdir(), "schedscope-"));
after(() => rmSync(cwd, { recursive: true }));

const CORDON = readFileSync(fromRoot("examples/cordon.yaml"), "utf8");
const render = (input, ...args) => schedscope(["render", "-", ...args], { cwd, input });
const written = (path) => readFileSync(join(cwd, path), "utf8");
const tagsIn = (markup) => [...new Set(markup.match(/(?<=<)[a-z]\w*/g))].sort().join(" ");
const NAMED = { amp: "&", lt: "<", gt: ">", quot: '"' };
const decoded = (markup) =>
  markup.replace(/&#?(\w+);/g, (_, name) => NAMED[name] ?? String.fromCharCode(name));
const textsIn = (svg) =>
  decoded(
    [...svg.matchAll(/<text .*?>(.*)<\/text>/g)].map(([, s]) => s.replace(/<.*?>/g, "")).join("|"),
  );
const descriptionOf = (svg) => decoded(/<desc>(.*)<\/desc>/.exec(svg)[1]);

const engine = newEngine();
const stillOf = async (scenario, options) => svgOfRun(await Run.play(engine, scenario), options);

test("it writes a figure of each step, and a text that shows it", () => {
  mkdirSync(join(cwd, "a (b)"));
  const { status, stdout } = render(CORDON, "-o", "a (b)/run.svg", "--out", "run.md");
  assert.deepEqual([status, stdout], [0, ""]);
  assert.match(
    textsIn(written("a (b)/run.svg")),
    /Start.*train.*2 cpu short.*cordoned.*Step 1 Uncordon.*node-c.*Kubernetes 1\.36$/,
  );
  assert.match(
    written("run.md"),
    /^## A cordoned.*\(a%20%28b%29\/run\.svg\).*node-c: cordoned.*wakes train.*5 pods placed/s,
  );
});

test("its options choose the step, the pod, the layers, the width and the frame", () => {
  const options = "--format=svg --step=0 --pod=train --layers=taints,selectors --width=400 --bare";
  const { stdout } = render(CORDON, ...options.split(" "));
  assert.match(stdout, /^<svg [^>]* width="400"/);
  assert.match(textsIn(stdout), /^Pending\|train\|.*zone=east.*Kubernetes 1\.36$/);
  assert.doesNotMatch(textsIn(stdout), /requests|Start|wakes the pod/);
  assert.match(descriptionOf(stdout), /No node fits train: .* node-c is cordoned\.$/);
});

test("a still names its release and where its controls stand, and gives its reason in words", async () => {
  const svg = await stillOf({ ...example("gallery/bin-packing"), kubernetes: "1.32" });
  assert.match(textsIn(svg), /strategy: MostAllocated\|Kubernetes 1\.32$/);
  assert.match(descriptionOf(svg), /^The scheduler picks node-a for web: it scores/);
  const described = async (name) => descriptionOf(await stillOf(example(name), { step: 0 }));
  assert.match(await described("gates"), /job is gated/);
  assert.match(await described("gallery/budget"), /3 pods placed\. .* web allows 1 eviction\.$/);
});

test("a story about the queue shows the event, the pod's answer and what follows", async () => {
  const asleep = await stillOf(example("gallery/queue"), { step: 1 });
  assert.match(textsIn(asleep), /NodeAdd from node-b.*Not woken\./);
  const woken = await stillOf(example("cordon"), { step: 1, layers: ["queue"] });
  assert.match(textsIn(woken), /from node-c.*Woken\..*Then: .*picks node-c for train/);
});

test("a backoff and a failed binding are shown as they happen, and not the calm after", async () => {
  const described = async (name, step) => descriptionOf(await stillOf(example(name), { step }));
  assert.match(await described("backoff", 2), /render waits for its backoff to end\.$/);
  assert.match(await described("failed-bind", 3), /first loses its place on node-a at Bind/);
});

test("steps with nothing to see are skipped, and with a pod those that are not about it", async () => {
  const steps = [{ apply: pod("web") }, { wait: "1s" }, { apply: pod("db") }];
  const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", cluster: [node("a")], steps };
  assert.deepEqual(textsIn(await stillOf(scenario)).match(/Start|Step \d/g), ["Step 1", "Step 3"]);
  assert.match(
    descriptionOf(await stillOf(scenario, { pod: "web" })),
    /^[^:]*picks a for web[^:]*:[^:]*$/,
  );
  assert.match(textsIn(await stillOf(scenario, { bare: true })), /^Placed\|db/);
  await assert.rejects(
    stillOf(scenario, { pod: "db", step: 1 }),
    /"db" is Pending or is tried in step 1/,
  );
});

test("markup in a title, note or description stays text in every format", () => {
  assert.equal(render(HOSTILE, "-o", "x.svg", "-o", "x.html").status, 0);
  const markdown = render(HOSTILE).stdout;
  for (const [markup, tags] of [
    [written("x.svg"), "desc path rect style svg text title tspan"],
    [written("x.html"), "desc div li p path rect strong svg text title tspan ul"],
    [marked.parse(markdown), "h2 li p strong ul"],
  ]) {
    assert.equal(tagsIn(markup), tags);
    assert.ok(decoded(markup).includes(MARKUP), markup);
  }
  // A generator's templates read the files themselves.
  for (const file of [written("x.svg"), written("x.html"), markdown])
    assert.doesNotMatch(file, /\{\{/);
  for (const start of [
    "# a",
    "- a",
    "+ a",
    "1. a",
    "> a",
    "    a",
    "---",
    "www.a.example",
    "a\n=",
  ]) {
    assert.equal(tagsIn(marked.parse(markdownText(start))), "p", start);
  }
  assert.equal(markdownText("a\0\u202E\ud800"), "a\uFFFD\uFFFD\uFFFD");
});

test("a large run is cut short, and says so [slow]", () => {
  const cluster = Array.from({ length: 30 }, (_, n) => node(`n${n}`));
  const steps = Array.from({ length: 9 }, (_, n) => ({ apply: pod(`web-${n}`) }));
  const texts = textsIn(render(JSON.stringify({ cluster, steps }), "--format", "svg").stdout);
  assert.match(texts, /^[^|]*\|Step 1\|.*nodes like it.*3 steps not drawn\|Step 9.*web-8/);
});

test("a pod's steps are chosen before they are cut short", async () => {
  const cordoned = (name) => ({ ...node(name), spec: { unschedulable: true } });
  const steps = [
    ...Array.from({ length: 7 }, (_, n) => ({ apply: cordoned(`n${n}`) })),
    { delete: { kind: "Pod", name: "web" } },
    { wait: "1m" },
  ];
  const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", cluster: [pod("web")], steps };
  assert.match(textsIn(await stillOf(scenario, { pod: "web" })), /2 steps not drawn\|Step 7/);
});

test("[slow] bad arguments and input are refused", () => {
  for (const [input, args, message] of [
    [CORDON, ["-o", "run.png"], /"png" is no format; use md, svg, html/],
    [CORDON, ["--step", "7"], /there is no step 7; the last is 1/],
    [CORDON, ["--step"], /--step needs a value/],
    [CORDON, ["--width", "100"], /--width takes from 320 to 2400 pixels/],
    [CORDON, ["--layers", "taint"], /"taint" is no layer; use resources, selectors, features/],
    [CORDON, ["--pod", "trian"], /no pod named "trian" is Pending or is tried in this run/],
    [CORDON, ["--json"], /render has no option --json/],
    [CORDON.replace("16Gi", "16GB"), [], /<stdin>:\d+:\d+: .*"16GB" is not a quantity/],
    [readFileSync(fromRoot("examples/gang.yaml")), [], /allow-code/],
  ]) {
    const { status, stdout, stderr } = render(input, ...args);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, message);
  }
});

test("its colours are those of the live views", () => {
  const theme = readFileSync(fromRoot("web/src/views/widgets/theme.ts"), "utf8");
  for (const [name, pair] of Object.entries(PALETTE)) {
    if (name.startsWith("hue")) continue;
    assert.match(theme, new RegExp(`${name}[^;]*light-dark\\(${pair.join(", ")}\\)`), name);
  }
});

test("a refusal is drawn in its step, and as past once such an object has been made", async () => {
  assert.match(textsIn(await stillOf(example("refused"))), /Step 1 .*LimitRange.*Step 3 .*chosen/);
  const [stalled, freed] = textsIn(await stillOf(example("quota"))).split("Step 2");
  assert.match(stalled, /\|The workloads controller is not allowed/);
  assert.match(freed, /\|Earlier: The workloads controller is not allowed/);
});

test("an event that only other plugins listen to gives way to a hint, or to an attempt", async () => {
  const hinted = textsIn(await stillOf(example("wasted-attempts"), { step: 1 }));
  assert.match(hinted, /AssignedPodDelete.*Its hint says Skip/);
  const preempting = textsIn(await stillOf(example("preemption"), { step: 1 }));
  assert.match(preempting, /evicts report/);
  assert.doesNotMatch(preempting, /Not woken/);
});

test("a pasted message is drawn and told, and has no steps to choose from", () => {
  const message = "0/3 nodes are available: 1 node(s) were unschedulable, 2 Insufficient cpu.";
  assert.equal(render(message, "-o", "said.svg", "-o", "said.md").status, 0);
  assert.match(textsIn(written("said.svg")), /How far the nodes got.*1 stops.*2 stop/);
  assert.match(written("said.md"), /^!\[.*\]\(said\.svg\)\n\n## The scheduler.*Insufficient cpu/s);
  const { status, stderr } = render(message, "--step", "1");
  assert.equal(status, 2);
  assert.match(stderr, /--step needs a run/);
});

const write = (name, content) => writeFileSync(join(cwd, name), content);

test("--lang translates the picture, the engine's reasons and the text, and marks their language", () => {
  const rendered = (...args) => schedscope(["render", "-", ...args], { input: CORDON, cwd }).stdout;
  const svg = rendered("--lang", "zh_CN", "--format", "svg");
  assert.match(svg, /^<svg [^>]*xml:lang="zh-Hans" font-family="[^"]*Noto Sans CJK SC/);
  assert.match(svg, /<desc>开始：没有节点适合 train/);
  assert.match(rendered("--lang", "es-MX"), /necesita 3 de cpu[^]*Al final: 5 Pods ubicados/);
  assert.match(
    rendered("--lang", "es", "--format", "html"),
    /^<div lang="es">\n<svg [^>]* lang="es"/,
  );

  write("own.json", `\ufeff${JSON.stringify({ "Story.Start": "<b>Anfang</b>" })}`);
  const own = rendered("--lang", "de", "--catalogue", "own.json", "--format", "html");
  assert.match(own, /^<div lang="de">[^]*&#60;b&#62;Anfang[^]*In the end/);
});

test("a language or a catalogue that cannot be used is refused", () => {
  write("list.json", "[]");
  write("cut.json", '{"Story.Start": ');
  write("none.json", "{}");
  for (const [args, message] of [
    [["--lang", "zh-TW"], /no catalogue for "zh-TW"; use en, es, zh-Hans, or .*--catalogue/],
    [["--lang", '"><', "--catalogue", "none.json"], /is no language tag/],
    [["--catalogue", "list.json"], /list.json: this is no catalogue: .*sentences by code/],
    [["--catalogue", "cut.json"], /cut.json: this is no catalogue: it is not JSON/],
  ]) {
    const { status, stdout, stderr } = schedscope(["render", "-", ...args], { input: CORDON, cwd });
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, message);
  }
});

test("`schedscope catalogue` passes ours, and names the faults of another", () => {
  const checked = (...args) => schedscope(["catalogue", ...args], { cwd });
  const ours = checked(fromRoot("dist/catalogue/es.json"), fromRoot("dist/catalogue/zh-Hans.json"));
  assert.deepEqual([ours.status, ours.stderr], [0, ""]);
  write("few.json", JSON.stringify({ "Story.Step": "Schritt" }));
  assert.match(
    checked("few.json").stderr,
    /few.json: Story.Start is missing; the English is: Start/,
  );
  const { status, stderr } = checked("few.json", "--lang", "es");
  assert.deepEqual([status, stderr], [1, "error: few.json: Story.Step lacks the operand {step}\n"]);
});
