import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { runScenario } from "schedscope";
import { CORDON, node, pod } from "./cordon.mjs";
import { CLI, PACKAGE, schedscope } from "./schedscope.mjs";

const cwd = mkdtempSync(join(tmpdir(), "schedscope-"));
after(() => rmSync(cwd, { recursive: true }));
writeFileSync(join(cwd, "node.json"), JSON.stringify(node("a")));
writeFileSync(join(cwd, "bad.yaml"), CORDON.replace("1Gi", "1GB"));

const run = (input, ...args) => schedscope(["run", "-", ...args], { cwd, input });
const crowd = JSON.stringify([
  node("a"),
  ...Array.from({ length: 200 }, (_, n) => pod(`web-${n}`)),
]);

test("run tells the story in order, without colour on a pipe", () => {
  const { status, stdout, stderr } = run(CORDON);
  assert.deepEqual([status, stderr, stdout.includes("\x1b")], [0, "", false]);
  const story = [
    "^A cordoned node wakes the pod it rejected",
    "No node fits web: a is cordoned",
    "Step 2: Uncordon the node",
    "wakes web: the node is no longer cordoned",
    "NodeUpdateNodeTaint: NodeUnschedulable says Queue",
    "ends the backoff early and picks a for web",
    "Result: 1 pod placed, 0 Pending\n +default/web +on a\n\nSummary of ",
  ];
  assert.match(stdout, new RegExp(story.join(".*"), "s"));
});

test("--json prints the library's report, and --no-trace leaves the trace out", async () => {
  assert.deepEqual(JSON.parse(run(CORDON, "--json").stdout), await runScenario(CORDON));
  assert.deepEqual(
    JSON.parse(run(CORDON, "--json", "--no-trace").stdout),
    await runScenario(CORDON, { trace: false }),
  );
});

test("files and standard input are one input, and a pending pod is no failure", () => {
  const { status, stdout } = run(
    JSON.stringify([pod("web"), pod("big", { cpu: "3" })]),
    "node.json",
  );
  assert.equal(status, 0);
  assert.match(
    stdout,
    /default\/web +on a\n +default\/big +Pending: 0\/1 nodes .* Insufficient cpu/,
  );
});

test("a long step is cut short unless --verbose is given [slow]", () => {
  assert.match(run(crowd).stdout, /more lines; --verbose shows all/);
  assert.match(run(crowd, "--verbose").stdout, /No node fits web-199/);
});

test("bad input gives its place, its line underlined, exit status 2 and no output", () => {
  const { status, stdout, stderr } = schedscope(["run", "node.json", "bad.yaml", "--json"], {
    cwd,
  });
  const [message, line, underline] = stderr.split("\n");
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(message, /^error: bad\.yaml:18:60: .*requests\.memory: .*1GB/);
  assert.equal(line.slice(underline.indexOf("^"), underline.length), "memory: 1GB");
});

test("each mistake on the command line gets one line and exit status 2", () => {
  for (const [args, message] of [
    [[], /a command is missing/],
    [["node.json"], /no command "node\.json"/],
    [["run"], /needs a file/],
    [["run", "-", "--jsno"], /no option --jsno/],
    [["run", "-", "--json=no"], /takes no value/],
    [["run", "missing.yaml"], /missing\.yaml: there is no such file/],
    [["run", "-"], /<stdin>: the input is empty/],
  ]) {
    const { status, stderr } = schedscope(args, { cwd, input: "" });
    assert.equal(status, 2, stderr);
    assert.match(stderr, message);
    assert.match(stderr, /^error: .*\n$/);
  }
});

test("--help and --version", () => {
  assert.match(schedscope(["run", "--help"]).stdout, /^Usage: schedscope run/);
  assert.equal(schedscope(["--version"]).stdout, `${PACKAGE.version}\n`);
});

test("control characters in the input never reach the terminal", () => {
  const note = "a\x1b[2J\x9b\x07\u202Eb";
  const scenario = { title: note, description: note, steps: [{ wait: "1s", note }] };
  const story = run(JSON.stringify(scenario)).stdout;
  const json = run(JSON.stringify(scenario), "--json").stdout;
  const refusal = run(JSON.stringify(pod(note))).stderr;
  for (const output of [story, json, refusal]) {
    assert.match(output, /\[2J/);
    assert.doesNotMatch(output.replaceAll("\n", ""), /[\p{Cc}\u202E]/u);
  }
  assert.ok(JSON.parse(json).trace.some((record) => record.note === note));
});

test("a report that is written in batches is laid out as one JSON text", () => {
  const { stdout } = schedscope(["run", "-", "--json"], {
    input: `${crowd}\n---\ntitle: Long\nsteps: [{note: ${"x".repeat(1e6)}}]`,
  });
  assert.ok(stdout.length > 1e6, `${stdout.length} characters`);
  assert.ok(stdout === `${JSON.stringify(JSON.parse(stdout), null, 2)}\n`);
});

test("a reader that stops early is no error", async () => {
  const child = spawn(process.execPath, [CLI, "run", "-", "--json"]);
  let stderr = "";
  child.stderr.on("data", (text) => (stderr += text));
  child.stdout.destroy();
  child.stdin.end(crowd);
  const [status] = await once(child, "close");
  assert.deepEqual([status, stderr], [0, ""]);
});
