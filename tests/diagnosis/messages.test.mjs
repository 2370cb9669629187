import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { explain } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { schedscope } from "../contract/schedscope.mjs";
import { newEngine } from "../support/engines.mjs";
import { filesUnder } from "../support/files.mjs";
import { pod } from "./clusters.mjs";

const read = (file) => readFileSync(fromRoot(file), "utf8");
const MESSAGE = read("tests/diagnosis/pasted/message-only.txt").trim();
const DESCRIBED = read("tests/diagnosis/pasted/describe-only.txt");

const ONE_OF_EACH = [
  "Too many pods",
  "cannot allocate all claims",
  ...[
    "didn't have free ports for the requested pod ports",
    "didn't match Pod's node affinity/selector",
    "didn't match Pod's required features",
    "didn't match pod affinity rules",
    "didn't match pod topology spread constraints",
    "didn't match the requested node name",
    "exceed max volume count",
    "had no available disk",
    "had no available volume zone",
    "had untolerated taint(s)",
    "had volume node affinity conflict",
    "were unschedulable",
  ].map((rest) => `node(s) ${rest}`),
].map((clause) => `1 ${clause}`);

const engine = newEngine();
const decode = (text) => engine.request("decodeMessages", { text });
async function decodeOne(text) {
  const found = await decode(text);
  assert.equal(found.length, 1, `${text}\n${JSON.stringify(found.map((each) => each.text))}`);
  return found[0];
}
const counted = (clauses) => clauses.map(({ count, meaningCode }) => [count, meaningCode]);
const stagesOf = ({ stages }) => stages.map(({ plugin, least, most }) => [plugin, least, most]);
const limitsOf = ({ limitsData = [] }) => limitsData.map(({ code }) => code);

test("a message is explained clause by clause, with the command that fetches the rest", async () => {
  const { basis, pods, messages, gaps, warnings } = await explain(MESSAGE);
  assert.deepEqual([basis, pods, messages.length, warnings.length], ["messages", {}, 1, 1]);
  const [message] = messages;
  assert.deepEqual(stagesOf(message), [
    ["TaintToleration", 3, 3],
    ["NodeResourcesFit", 4, 4],
    ["VolumeBinding", 5, 5],
  ]);
  assert.match(message.summary, /Start with the 5 that got furthest: "node\(s\) had volume/);
  assert.equal(message.clauses[0].adviceCode, "Try.LeaveControlPlane");
  assert.deepEqual(counted(message.preemption), [
    [4, "Clause.NoVictims"],
    [8, "Clause.EvictionIsNoHelp"],
  ]);
  assert.deepEqual(limitsOf(message), ["MessageLimit.FirstFailureOnly", "MessageLimit.NoNames"]);
  assert.match(gaps[0].command, /kubectl get nodes,pods,/);
});

test("a description adds the pod's requests, selector and priority", async () => {
  const { subjects, clauses, preemption } = await decodeOne(DESCRIBED);
  assert.deepEqual(subjects, [{ kind: "pod", namespace: "shop", name: "api-7d9c8b6f5-x2x9k" }]);
  assert.match(clauses[0].evidence[0], /request 4 cpu/);
  assert.match(clauses[1].evidence[0], /nodeSelector is pool=general\./);
  assert.equal(clauses[1].command, "kubectl get nodes --selector=pool=general");
  assert.match(preemption[0].evidence[0], /priority is 0/);
});

test("every recorded message is known in all of its clauses, and is rebuilt byte for byte", async () => {
  const recorded = new Set();
  for (const file of filesUnder("tests/recordings", /\.json$/))
    JSON.parse(read(file), (key, value) => {
      if (key === "message" && typeof value === "string" && value) recorded.add(value);
      return value;
    });
  assert.ok(recorded.size > 300);
  for (const text of recorded) {
    const message = await decodeOne(text);
    assert.equal(message.text, text);
    const unknown = [...message.clauses, ...message.preemption].filter((each) => each.unknown);
    assert.deepEqual(unknown, [], text);
    assert.ok(!limitsOf(message).some((code) => /Overlap|Unaccounted|CutShort/.test(code)), text);
  }
});

test("the stages are in the order in which the scheduler's filters run", async () => {
  const { stages } = await decodeOne(`0/14 nodes are available: ${ONE_OF_EACH.join(", ")}.`);
  const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", kubernetes: "1.36" };
  const { profiles } = await engine.request("load", { run: "order", scenario });
  assert.deepEqual(
    stages.map(({ plugin }) => plugin),
    profiles[0].points.filter,
  );
});

const wrapped = (text, width) => text.replace(new RegExp(`(.{${width}})`, "g"), "$1\n");
const LONG =
  "0/112 nodes are available: 10 node(s) didn't match Pod's node affinity/selector, 100 Insufficient nvidia.com/gpu, 2 node(s) had untolerated taint {example.com/team: a-b}. preemption: 0/112 nodes are available: 112 Preemption is not helpful for scheduling.";

test("a message gives the same answer however it was pasted", async () => {
  const expected = await decodeOne(LONG);
  const pastes = [
    `$ kubectl get events | tail -1\r\n${LONG}\r\n$ `,
    `"${LONG}"`,
    JSON.stringify({ reason: "Unschedulable", message: LONG, status: "False" }, null, 2),
    JSON.stringify(JSON.stringify({ message: LONG })).replaceAll("'", "\\u0027"),
    `    message: '${LONG.replaceAll("'", "''").replace(/(.{60,}?) /g, "$1\n      ")}'\n    reason: Unschedulable`,
    LONG.replace(/(.{50,}?) /g, "$1\n").replace(/^/gm, "> "),
    wrapped(LONG, 70).replace(/^(.*)$/gm, "│ $1 │"),
    `Hi, what does this mean?\n\n\`\`\`\n${LONG.replaceAll("'", "’").replaceAll(" ", "\u00A0")}\n\`\`\`\nThanks!`,
    `\x1b[31m${LONG.replaceAll("'", "&#39;")}\x1b[0m`,
    ...Array.from({ length: 110 }, (_, at) => wrapped(LONG, 30 + at)),
  ];
  for (const paste of pastes) assert.deepEqual(await decodeOne(paste), expected, paste);
});

test("a description gives the same answer however it was pasted", async () => {
  const expected = await decodeOne(DESCRIBED);
  const pastes = [
    `PS C:\\> kubectl describe pod api\r\n${DESCRIBED.replaceAll("\n", "\r\n")}`,
    DESCRIBED.replace(/^ +/gm, "").replace(/ +/g, " "),
    DESCRIBED.replace(/^/gm, "    ").trim(),
    DESCRIBED.replace(/^/gm, "> "),
    DESCRIBED.replaceAll("\n", "\n\n"),
    JSON.stringify(DESCRIBED),
    wrapped(DESCRIBED, 80),
  ];
  for (const paste of pastes) assert.deepEqual((await explain(paste)).messages, [expected], paste);
});

test("no env value, argument or annotation of a description gets out", async () => {
  const secrets = `    Args:
      apiVersion: v1
      Node-Selectors: key=hunter2
    Environment:
      TOKEN:  hunter2
      NOTE:   0/3 nodes are available: 3 hunter2.
      LINES:  one\\nTolerations: hunter2
              Warning hunter2 0/3 nodes are available: 3 hunter2.
              Events: 0/3 nodes are available: 3 hunter2.
              ClaimName: hunter2
Conditions:`;
  const whole = DESCRIBED.replace("Conditions:", secrets);
  assert.deepEqual((await explain(whole)).messages, await decode(DESCRIBED));
  const headless = whole.slice(whole.indexOf("    Environment:"));
  assert.doesNotMatch(JSON.stringify(await explain(headless)), /hunter2/);
});

test("rows of events name their pods, and later rows replace earlier ones", async () => {
  const found = await decode(`
NAMESPACE   LAST SEEN   TYPE      REASON             OBJECT       MESSAGE
shop        2m          Warning   FailedScheduling   pod/web-1    0/2 nodes are available: 2 Too many pods.
shop        9m3s        Warning   FailedScheduling   pod/web-1    no nodes available to schedule pods
shop        2m          Warning   FailedScheduling   pod/web-2    0/2 nodes are available: 2 Too many pods.
data        5m          Warning   FailedScheduling   pod/db-0     0/2 nodes are available: persistentvolumeclaim "books" not found.
data        4m          Normal    Scheduled          pod/db-0     Successfully assigned data/db-0 to alder
data        1m          Normal    Pulled             pod/db-0     Container image "db" already present on machine
ci          1m          Warning   FailedCreate       job/build    Error creating: pods "build-x" is forbidden: exceeded quota: team, requested: pods=1, used: pods=2, limited: pods=2
`);
  const told = found.map(({ subjects, clauses, outdatedCode }) => [
    subjects.map(({ namespace, name }) => `${namespace}/${name}`).join(),
    clauses[0].meaningCode,
    outdatedCode,
  ]);
  assert.deepEqual(told, [
    ["shop/web-1,shop/web-2", "Clause.PodLimit", undefined],
    ["ci/build", "Clause.QuotaExceeded", undefined],
    ["shop/web-1", "Clause.NoNodes", "Message.Superseded"],
    ["data/db-0", "Clause.ClaimMissing", "Message.SincePlaced"],
  ]);
});

test("a node with several reasons is counted once, as far as the numbers tell", async () => {
  const exact = await decodeOne(
    "0/5 nodes are available: 1 node(s) were unschedulable, 3 Insufficient cpu, 3 Insufficient memory.",
  );
  assert.deepEqual(stagesOf(exact).at(-1), ["NodeResourcesFit", 4, 4]);
  const open = await decodeOne(
    "0/6 nodes are available: 2 Insufficient cpu, 2 Insufficient memory, 2 node(s) had volume node affinity conflict, 2 node(s) didn't find available persistent volumes to bind.",
  );
  assert.deepEqual(stagesOf(open), [
    ["NodeResourcesFit", 2, 4],
    ["VolumeBinding", 2, 4],
  ]);
});

test("older wordings are known, and claim no order of filters that they did not have", async () => {
  const cases = [
    ["0/4 nodes are available: 1 node(s) had taint {a/b: }, that the pod didn't tolerate, 3 Insufficient cpu.", ["Taint", "Insufficient"], 2],
    ["0/3 nodes are available: 1 node(s) had taints that the pod didn't tolerate, 2 node(s) didn't match node selector.", ["UnnamedTaint", "Labels"], 0],
    ["0/3 nodes are available: 3 node(s) didn't match pod affinity/anti-affinity rules, 3 node(s) didn't match pod anti-affinity rules.", ["EitherAffinity", "AntiAffinity"], 1],
    ["0/3 nodes are available: 3 pod has unbound immediate PersistentVolumeClaims. preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling..", ["ClaimUnbound"], 0],
    ["pod has unbound immediate PersistentVolumeClaims (repeated 3 times)", ["ClaimUnbound"], 0],
    ["No nodes are available that match all of the following predicates:: Insufficient pods (9), MatchNodeSelector (18).", ["PodLimit", "Labels"], 0],
    ["1 node(s) had untolerated taint {gpu: true}, 2 Insufficient memory", ["Taint", "Insufficient"], 0],
  ]; // prettier-ignore
  for (const [text, meanings, stages] of cases) {
    const message = await decodeOne(text);
    const found = message.clauses.map(({ meaningCode }) => meaningCode.replace("Clause.", ""));
    assert.deepEqual([found, message.stages.length], [meanings, stages], text);
  }
});

test("what is unknown or cut off is said to be so", async () => {
  const added = await decodeOne("0/3 nodes are available: 1 cannot align pod, 2 Too many pods.");
  assert.deepEqual(counted(added.clauses), [
    [1, "Clause.Unknown"],
    [2, "Clause.PodLimit"],
  ]);
  const cut = await decodeOne("0/30 nodes are available: 2 Too many pods, 3 node(s) had unt ...");
  assert.deepEqual(cut.stages, []);
  assert.match(cut.limits.join(), /no reason for 25 nodes.*cut short/);
});

test("an event of no known wording is told as that, and not as broken YAML", async () => {
  const text = "queue gpu is closed, 2 wait: try again: later";
  for (const row of [
    `  Warning  FailedScheduling  2m (x3 over 5m)  volcano  ${text}`,
    `5m  Warning  FailedScheduling  pod/web  ${text}\r\n5m  Normal  Pulled  pod/db  Done`,
  ]) {
    const { messages } = await explain(row);
    assert.deepEqual(
      messages.map((each) => [each.text, each.summaryCode]),
      [[text, "Message.UnknownWording"]],
    );
  }
  const wrapped = await decodeOne(`Warning FailedScheduling 2m default-scheduler pod\n${MESSAGE}`);
  assert.equal(wrapped.text, MESSAGE);
});

test("what admission, the cloud, Fargate and the kubelet say of a pod is explained", async () => {
  const refused = 'Error creating: pods "web-5d9-x7k2p" is forbidden:';
  const scaleUp = "Node scale up in zones eu-b, eu-c associated with this pod failed:";
  for (const [source, text, ...meanings] of [
    ["admission", `${refused} no PriorityClass with name high was found`, "Clause.NoPriorityClass"],
    [
      "admission",
      `${refused} [maximum cpu usage per Container is 500m, but limit is 1, minimum memory usage per Pod is 1Gi.  No request is specified]`,
      ...["Clause.OutsideLimitRange", "Clause.OutsideLimitRange"],
    ],
    [
      "admission",
      `${refused} violates PodSecurity "restricted:v1.30": hunter2`,
      "Clause.PodSecurity",
    ],
    ["admission", `${refused} the moon is full`, "Clause.Unknown"],
    [
      "admission",
      'Error creating: admission webhook "a.io" denied the request: hunter2',
      "Clause.Denied",
    ],
    ["admission", 'Error creating: Pod "web-1" is invalid: env[0]: "hunter2"', "Clause.InvalidPod"],
    ["cluster-autoscaler", `${scaleUp} GCE quota exceeded. Pod is at risk`, "Clause.CloudQuota"],
    ["cluster-autoscaler", `${scaleUp} Internal error. Pod is at risk`, "Clause.CloudRefuses"],
    [
      "cluster-autoscaler",
      "Pod shop/web can't be scheduled on eks-a-1, predicate checking error: Insufficient cpu; predicateName=NodeResourcesFit; reasons: Insufficient cpu; debugInfo=",
      "Clause.GroupTooSmall",
    ],
    [
      "scheduler",
      "Pod not supported on Fargate: invalid SecurityContext fields",
      "Around.FargateLimits",
    ],
    ["scheduler", "Preempted by pod 0a1b-2c3d on node alder", "Clause.Preempted"],
    [
      "kubelet",
      "The node was low on resource: memory. Threshold quantity: 100Mi",
      "Stopped.LowOnMemory",
    ],
    [
      "kubelet",
      "Pod was rejected: The node had condition: [DiskPressure].",
      "Stopped.RefusedUnderPressure",
    ],
  ]) {
    const message = await decodeOne(text);
    assert.deepEqual(
      [message.source, ...message.clauses.map(({ meaningCode }) => meaningCode)],
      [source, ...meanings],
    );
    assert.doesNotMatch(JSON.stringify(message), /hunter2/);
  }
  assert.deepEqual(await decode('pods "web" is forbidden: User "ann" cannot get resource'), []);
  const evicted = await decodeOne(`Name: web\nNamespace: shop\nNode: alder/10.0.0.1\nEvents:
  Normal   Scheduled  9m  default-scheduler  Successfully assigned shop/web to alder
  Warning  Evicted    2m  kubelet            The node was low on resource: ephemeral-storage.`);
  assert.deepEqual([evicted.source, evicted.outdated], ["kubelet", undefined]);
});

test("the autoscalers' events are explained", async () => {
  const refused = await decodeOne(
    "pod didn't trigger scale-up (it wouldn't fit if a new node is added): 2 Insufficient cpu, 1 max node group size reached, 1 max cluster cpu, memory limit reached",
  );
  assert.deepEqual(counted(refused.clauses), [
    [2, "Clause.GroupTooSmall"],
    [1, "Clause.GroupAtMaximum"],
    [1, "Clause.ClusterAtLimit"],
  ]);
  const silent = await decodeOne(
    "  Normal  NotTriggerScaleUp  2m  cluster-autoscaler  pod didn't trigger scale-up:\n  Normal  Other  1m  kubelet  text",
  );
  assert.equal(silent.summaryCode, "Message.NoScaleUpNoReason");
  const grows = await decodeOne(
    "pod triggered scale-up: [{https://example.com/groups/a 1->3 (max: 10)} {b 0->1 (max: 2)}]",
  );
  assert.deepEqual(
    [grows.refusal, ...grows.clauses.map(({ text }) => text)],
    [false, "a 1->3 (max: 10)", "b 0->1 (max: 2)"],
  );
  const karpenter = `Failed to schedule pod, incompatible with nodepool "ci", daemonset overhead={"cpu":"150m","pods":"2"}, did not tolerate team=ci:NoSchedule; incompatible with nodepool "spot", daemonset overhead={"cpu":"150m"}, incompatible requirements, key disk, disk In [ssd] not in disk In [hdd]; incompatible with nodepool "small", no instance type satisfied resources {"cpu":"9"} and requirements kubernetes.io/arch In [amd64] (no instance type has enough resources); all available instance types exceed limits for nodepool "big"; did not tolerate taint (taint=gpu=true:NoSchedule)`;
  assert.equal((await decodeOne(JSON.stringify({ message: karpenter, count: 2 }))).text, karpenter);
  for (const text of [karpenter, wrapped(karpenter, 80)]) {
    assert.deepEqual(
      (await decodeOne(text)).clauses.map(({ pool, meaningCode }) => [pool, meaningCode]),
      [
        ["ci", "Clause.PoolTaint"],
        ["spot", "Clause.PoolOtherValue"],
        ["small", "Clause.NoInstanceType"],
        [undefined, "Clause.PoolAtLimit"],
        [undefined, "Clause.PoolTaint"],
      ],
    );
  }
  assert.equal((await decodeOne("Pod should schedule on: nodeclaim/general-x7")).refusal, false);
});

test("a description without such an event says what that means", async () => {
  const quiet = DESCRIBED.replace(/Events:[^]*/, "Events: <none>");
  assert.equal((await decodeOne(quiet)).summaryCode, "Message.NoEvents");
  const placed = (text) => decodeOne(text.replace("<none>", "alder/10.0.0.1"));
  assert.match((await placed(quiet)).summary, /is on alder,/);
  assert.match((await placed(DESCRIBED)).outdated, /placed on alder\./);
});

test("without nodes, the messages in a pod or in Events are explained", async () => {
  const conditions = [
    { type: "PodScheduled", status: "False", reason: "Unschedulable", message: MESSAGE },
  ];
  const event = {
    apiVersion: "v1",
    kind: "Event",
    metadata: { name: "web.1", namespace: "shop", uid: "1" },
    involvedObject: { kind: "Pod", namespace: "shop", name: "web" },
    reason: "FailedScheduling",
    message: MESSAGE,
  };
  const told = async (object) => {
    const { basis, messages } = await explain([object]);
    return [basis, messages[0].text, messages[0].subjects[0].name];
  };
  assert.deepEqual(await told(pod("web", { status: { conditions } })), ["objects", MESSAGE, "web"]);
  assert.deepEqual(await told(event), ["messages", MESSAGE, "web"]);
});

test("broken YAML keeps its error although it holds a message, and so does other text", async () => {
  const broken = `apiVersion: v1\nkind: Pod\nstatus:\n  conditions:\n  - message: ${MESSAGE}\n`;
  await assert.rejects(explain(broken), { name: "InputError", message: /^line 5/ });
  await assert.rejects(explain(JSON.stringify([pod("web"), MESSAGE]).slice(0, -2)), /line 1/);
  await assert.rejects(explain("NAME   READY   STATUS\nweb    0/1     Pending"), /table output/);
  await assert.rejects(explain("3 Insufficient funds"), { name: "InputError" });
});

test("the command line tells it as text, Markdown and JSON, and beside a dump", async () => {
  const run = (...args) => schedscope(["explain", "-", ...args], { input: MESSAGE });
  const { status, stdout } = run();
  assert.equal(status, 0);
  assert.match(stdout, /xxxooooooooo {2}Taints: 3 stop\n {7}xxxxooooo {2}Free resources: 4 stop/);
  assert.match(stdout, /What it cannot tell[^]*kubectl get nodes,pods/);
  assert.match(run("--markdown").stdout, /```text\nxxxo[^]*### What it says/);
  assert.deepEqual(JSON.parse(run("--json").stdout), await explain(MESSAGE));
  const both = JSON.parse(run(fromRoot("web/src/apps/why/sample.yaml"), "--json").stdout);
  assert.deepEqual([both.basis, both.messages.length], ["objects", 1]);
  assert.equal(Object.keys(both.pods).length, 6);
});

test("the autoscaler's events about removing a node are explained", async () => {
  for (const [reason, text, meaning] of [
    ["ScaleDown", "deleting pod for node scale down", /has evicted the pod/],
    ["ScaleDown", "marked the node as toBeDeleted/unschedulable", /is removing it/],
    ["ScaleDownEmpty", 'Scale-down: removing empty node "a-1"', /is removing it/],
    ["ScaleDown", "Scale-down: node a-1 removed with drain", /has removed a node/],
    ["ScaleDownFailed", "failed to delete pod for ScaleDown", /could not evict/],
    ["ScaleDownFailed", "failed to drain the node, aborting ScaleDown", /could not evict/],
    ["ScaleDownFailed", "failed to mark the node as toBeDeleted/unschedulable: x", /not taint/],
    ["ScaleDownFailed", "failed to delete empty node: min size reached", /could not delete/],
  ]) {
    const { messages } = await explain(`Warning  ${reason}  2m  cluster-autoscaler  ${text}`);
    assert.equal(messages[0].source, "cluster-autoscaler", text);
    assert.match(messages[0].summary, meaning);
  }
});
