import assert from "node:assert/strict";
import { test } from "node:test";
import { explain } from "schedscope";
import { schedscope } from "../contract/schedscope.mjs";
import {
  budget,
  claim,
  mounting,
  node,
  ownedBy,
  pod,
  taint,
  volume,
  WEB,
  ZONE,
} from "./clusters.mjs";

const replica = (name, app, spec) =>
  pod(name, { metadata: ownedBy("ReplicaSet", app, { app }), ...spec });
const DUMP = [
  node("alder", { labels: { [ZONE]: "west" } }),
  node("birch", { labels: { [ZONE]: "east" } }),
  node("cedar", { taints: [taint("payroll.example.com/only", "salaries")] }),
  replica("cart-1", "cart", { nodeName: "alder" }),
  replica("cart-2", "cart", { nodeName: "alder" }),
  replica("held", "held", { nodeName: "alder" }),
  replica("ledger", "ledger", { nodeName: "alder", volumes: mounting("books") }),
  pod("agent", { nodeName: "alder", metadata: ownedBy("DaemonSet", "agent") }),
  pod("bare", { nodeName: "alder" }),
  pod("web", { cpu: "1900m", volumes: mounting("books") }),
  claim("books", { volumeName: "disk" }),
  volume("disk", "west"),
  budget("cart", { app: "cart" }, 1),
  budget("held", { app: "held" }, 0),
];

const run = (input, ...args) =>
  schedscope(["explain", "-", ...args], { input: JSON.stringify(input) });
const json = (...args) => JSON.parse(run(DUMP, "--json", ...args).stdout);

test("explain tells the answer, the blockers, the fixes and the retries", () => {
  const { status, stdout, stderr } = run(DUMP);
  assert.deepEqual([status, stderr], [0, ""]);
  assert.match(
    stdout,
    /shop\/web: unschedulable[^]*alder: needs 1900m cpu, 1400m of 2000m free[^]*beyond the first[^]*1\. Lower the cpu[^]*kubectl[^]*It can be woken when/,
  );
});

test("--json prints what the library gives", async () => {
  assert.deepEqual(json("--pod", WEB), await explain(DUMP, { pod: WEB }));
});

test("--markdown keeps the input's text from becoming markup", () => {
  const metadata = ownedBy("DaemonSet", "<b>[x](y)\n```\n# z");
  const { stdout } = run([node("a"), pod("web", { cpu: "2100m", metadata })], "--markdown");
  assert.match(stdout, /^# Why Pending\?\n[^]*\n## shop\/web/);
  assert.doesNotMatch(stdout.replace(/^ {4}````sh\n[^]*?\n {4}````$/gm, ""), /<b>|\[x\]|^\s*# z/m);
});

test("--capacity counts copies, and tells what stops the next", () => {
  const { copies, nodes, message } = json("--capacity", "shop/cart-1");
  assert.deepEqual([copies, nodes], [14, { alder: 4, birch: 10 }]);
  assert.equal(
    message,
    "0/3 nodes are available: 1 node(s) had untolerated taint(s), 2 Too many pods.",
  );
});

test("--drain-zone tells what becomes of each pod", () => {
  const { nodes, moved, stranded, blocked, lost, staying } = json("--drain-zone", "west");
  assert.deepEqual(
    { nodes, moved, stranded: stranded.map(({ pod }) => pod), blocked, lost, staying },
    {
      nodes: ["alder"],
      moved: [
        { pod: "shop/cart-1", node: "birch" },
        { pod: "shop/cart-2", node: "birch" },
      ],
      stranded: ["shop/ledger"],
      blocked: [{ pod: "shop/held", budgets: ["shop/held"] }],
      lost: ["shop/bare"],
      staying: ["shop/agent"],
    },
  );
});

test("--hand-over gives a scenario with the same problem and none of the names", async () => {
  const { stdout } = run(DUMP, "--hand-over", WEB);
  assert.doesNotMatch(stdout, /alder|birch|cedar|shop|web|cart|ledger|books|west|payroll|salaries/);
  const [theirs] = Object.values((await explain(stdout)).pods);
  assert.equal(theirs.message, (await explain(DUMP)).pods[WEB].message);
});

test("a bad question or input exits with 2, and says what to do", () => {
  for (const [input, args, expected] of [
    [DUMP, ["--drain", "adler"], /no node "adler"\. Did you mean "alder"/],
    [DUMP, ["--pod", WEB, "--drain", "alder"], /choose one of/],
    [[node("a", { cpu: "1GB" })], [], /allocatable\.cpu/],
  ]) {
    const { status, stdout, stderr } = run(input, ...args);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, expected);
  }
});

test("--namespace picks the pods, and --fail-if-stuck fails only if one of them is", () => {
  const stuck = run(DUMP, "--fail-if-stuck", "--json");
  assert.deepEqual([stuck.status, stuck.stderr], [1, "error: Pending: shop/web\n"]);
  assert.deepEqual(Object.keys(JSON.parse(stuck.stdout).pods), [WEB]);
  const elsewhere = run(DUMP, "--fail-if-stuck", "-n", "shoq");
  assert.equal(elsewhere.status, 0);
  assert.match(elsewhere.stdout, /nothing in the namespace "shoq"[^]*1 pod of another namespace/);
  assert.equal(run([node("alder"), pod("web")], "--fail-if-stuck").status, 0);
});

test("--namespace finds its pods that have not started behind those of other namespaces", () => {
  const starting = (name, namespace) =>
    pod(name, { nodeName: "alder", metadata: { namespace }, status: { phase: "Pending" } });
  const others = Array.from({ length: 101 }, (_, i) => starting(`job-${i}`, "batch"));
  const { stdout } = run(
    [node("alder"), ...others, starting("web", "shop")],
    "-n",
    "shop",
    "--json",
  );
  assert.deepEqual(JSON.parse(stdout).notStarted, {
    count: 1,
    pods: [{ pod: WEB, node: "alder" }],
  });
});
