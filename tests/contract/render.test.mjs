import { marked } from "marked";
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { PALETTE } from "../../web/src/views/render/canvas.ts";
import { markdownText } from "../../web/src/base/escape.ts";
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
  decoded([...svg.matchAll(/>([^<]*)<\/text>/g)].map(([, s]) => s).join("|"));

test("it writes a figure of each step, and a text that shows it", () => {
  mkdirSync(join(cwd, "a (b)"));
  const { status, stdout } = render(CORDON, "-o", "a (b)/run.svg", "--out", "run.md");
  assert.deepEqual([status, stdout], [0, ""]);
  assert.match(
    textsIn(written("a (b)/run.svg")),
    /Start.*Waiting\|train.*× NodeUnschedulable.*cordoned.*Step 1.*No pod waits.*node-c.*train$/,
  );
  assert.match(
    written("run.md"),
    /^## A cordoned.*\(a%20%28b%29\/run\.svg\).*node-c: cordoned.*wakes train.*5 pods placed/s,
  );
  assert.doesNotMatch(textsIn(render(CORDON, "--format=svg", "--step=1").stdout), /Start/);
});

test("markup in a title, note or description stays text in every format", () => {
  assert.equal(render(HOSTILE, "-o", "x.svg", "-o", "x.html").status, 0);
  const markdown = render(HOSTILE).stdout;
  for (const [markup, tags] of [
    [written("x.svg"), "desc rect style svg text title"],
    [written("x.html"), "desc div li p rect strong svg text title ul"],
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

test("a large run is cut short, and says so", () => {
  const cluster = Array.from({ length: 30 }, (_, n) => node(`n${n}`));
  const steps = Array.from({ length: 9 }, (_, n) => ({ apply: pod(`web-${n}`) }));
  const texts = textsIn(render(JSON.stringify({ cluster, steps }), "--format", "svg").stdout);
  assert.match(texts, /and 21 more nodes.*4 steps not drawn\|Step 9.*web-8/);
});

test("[slow] bad arguments and input are refused", () => {
  for (const [input, args, message] of [
    [CORDON, ["-o", "run.png"], /"png" is no format; use md, svg, html/],
    [CORDON, ["--step", "7"], /there is no step 7; the last is 1/],
    [CORDON, ["--step"], /--step needs a value/],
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
    assert.match(theme, new RegExp(`${name}[^;]*light-dark\\(${pair.join(", ")}\\)`), name);
  }
});
