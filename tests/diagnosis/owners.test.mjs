// What is wrong where no pod is Pending.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { explain, runScenario } from "schedscope";
import { schedscope } from "../contract/schedscope.mjs";
import {
  claim,
  explainAndReplay,
  mounting,
  node,
  object,
  ownedBy,
  pod,
  storageClass,
} from "./clusters.mjs";
import { deployment, event, revision, workload } from "./platforms.mjs";

const clusterOf = (objects) =>
  JSON.parse(JSON.stringify([node("a", { cpu: "8" }), ...objects.flat()]));
const shortOwners = async (...objects) => (await explain(clusterOf(objects))).shortOwners;

/** The one owner that is held up. After each of its fixes, a run with controllers has `wanted` pods. */
async function fixed(wanted, ...objects) {
  const cluster = clusterOf(objects);
  const { shortOwners, release } = await explain(cluster);
  assert.equal(shortOwners.length, 1);
  assert.ok(shortOwners[0].fixes.length > 0, shortOwners[0].summary);
  for (const { steps, summary } of shortOwners[0].fixes) {
    const { pods } = await runScenario(
      { kubernetes: release.name, cluster, steps },
      { trace: false },
    );
    assert.equal(Object.values(pods).filter(({ node }) => node).length, wanted, summary);
  }
  return shortOwners[0];
}

const inShop = (kind, name, fields) => object("v1", kind, name, fields, { namespace: "shop" });
const quota = (hard, used) =>
  inShop("ResourceQuota", "team", { spec: { hard }, status: { hard, used } });
const range = (limit) =>
  inShop("LimitRange", "bounds", { spec: { limits: [{ type: "Container", ...limit }] } });
const priorityClass = (name) =>
  object("scheduling.k8s.io/v1", "PriorityClass", name, { value: 100 });
const UNREADY = {
  conditions: [{ type: "Ready", status: "False" }],
  containerStatuses: [{ name: "app", state: { waiting: { reason: "CrashLoopBackOff" } } }],
};

test("an owner that has all of its pods, or whose pods were left out of the dump, is not listed", async () => {
  const [owner, set] = deployment("web", 2, 2);
  assert.deepEqual(await shortOwners(deployment("web", 2, 2)), []);
  assert.deepEqual(
    await shortOwners(
      { ...owner, status: { replicas: 2 } },
      set,
      quota({ pods: "2" }, { pods: "2" }),
    ),
    [],
  );
  const done = { status: { succeeded: 1, conditions: [{ type: "Complete", status: "True" }] } };
  assert.deepEqual(
    await shortOwners(workload("Job", "once", {}, done), quota({ pods: "0" }, {})),
    [],
  );
});

test("a full quota is raised by just what the missing pods take", async () => {
  const full = quota({ "requests.cpu": "1", pods: "3" }, { "requests.cpu": "1", pods: "2" });
  const found = await fixed(5, deployment("web", 5, 2, { cpu: "500m" }), full);
  assert.deepEqual(
    [found.kind, found.key, found.cause, found.missing],
    ["Deployment", "shop/web", "quota", 3],
  );
  assert.equal(
    found.summary,
    "It lacks 3 pods. The quota team limits requests.cpu to 1 (used: 1), and each pod needs 500m.",
  );
  assert.deepEqual(found.fixes[0].commands, [
    `kubectl patch resourcequota/team -n shop -p '{"spec":{"hard":{"pods":"5","requests.cpu":"2500m"}}}'`,
  ]);
});

test("hand-written manifests meet their quota too", async () => {
  const objects = [workload("Deployment", "web", { replicas: 3 }), quota({ pods: "1" })];
  for (const each of objects) (delete each.metadata.uid, delete each.status);
  assert.match((await fixed(3, objects)).fixes[0].summary, /pods from 1 to 3/);
});

test("a quota that refuses the surge pod stalls the rollout", async () => {
  const next = { container: { image: "app:2" } };
  const found = await fixed(
    2,
    workload("Deployment", "web", { replicas: 2 }, next),
    revision("web", "old", 2, 2),
    revision("web", "new", 1, 0, next),
    quota({ pods: "2" }, { pods: "2" }),
  );
  assert.match(found.summary, /^Its rollout is stalled/);
  assert.match(found.fixes[0].summary, /pods from 2 to 3/);
});

test("a sidecar that only the cluster's refusal shows is counted against the quota", async () => {
  const owner = deployment("web", 1, 0);
  const refusal = event(
    owner[1],
    "FailedCreate",
    'Error creating: pods "web-5d8f-x" is forbidden: exceeded quota: team, requested: requests.cpu=200m, used: requests.cpu=0, limited: requests.cpu=150m',
  );
  const [found] = await shortOwners(owner, refusal, quota({ "requests.cpu": "150m" }, {}));
  assert.match(found.fixes[0].summary, /from 150m to 200m/);
  assert.equal(
    (await shortOwners(owner, refusal, quota({ "requests.cpu": "1" }, {})))[0].cause,
    "retry",
  );
  assert.match((await shortOwners(owner, refusal))[0].summary, /quota team has no room/);
});

test("amounts that a quota or a LimitRange asks for are set", async () => {
  const unstated = await fixed(2, deployment("web", 2, 0), quota({ "limits.cpu": "100m" }, {}));
  assert.match(
    unstated.fixes[0].summary,
    /^Set limits.cpu of app to 100m, and raise the quota team/,
  );

  const limited = { container: { resources: { requests: { cpu: "2" }, limits: { cpu: "2" } } } };
  const large = await fixed(1, deployment("web", 1, 0, limited), range({ max: { cpu: "1" } }));
  assert.deepEqual(
    large.fixes.map(({ summary }) => summary),
    [
      "Set requests.cpu of app to 1 and limits.cpu of app to 1",
      "Widen the LimitRange bounds (max.cpu from 1 to 2)",
    ],
  );

  const low = await fixed(
    1,
    deployment("web", 1, 0, { cpu: "1" }),
    range({ default: { cpu: "500m" } }),
  );
  assert.match(low.summary, /states no limit, so a LimitRange gives it 500m/);
});

test("a missing class is a typo, or is to be made; and one of a kind that was left out is a doubt", async () => {
  const wanting = (priorityClassName) => deployment("web", 1, 0, { priorityClassName });
  assert.match(
    (await fixed(1, wanting("urgnet"), priorityClass("urgent"))).fixes[0].summary,
    /from urgnet to urgent/,
  );
  const [made] = (await fixed(1, wanting("batch"), priorityClass("urgent"))).fixes;
  assert.deepEqual(
    [made.summary, made.commands],
    ["Create the PriorityClass batch", ["kubectl create priorityclass batch --value=0"]],
  );
  const sandboxed = deployment("web", 1, 0, { runtimeClassName: "gvisor" });
  const kata = object("node.k8s.io/v1", "RuntimeClass", "kata", { handler: "kata" });
  assert.match(
    (await shortOwners(sandboxed, kata))[0].summary,
    /RuntimeClass gvisor, which does not exist/,
  );
  assert.match((await shortOwners(sandboxed))[0].summary, /If the cluster lacks it too/);
});

test("what is not modelled is read from an event or a condition, without the webhook's own words", async () => {
  for (const [message, cause, words] of [
    [
      'admission webhook "policy.example.com" denied the request: marker',
      "webhook",
      /webhook policy.example.com denies/,
    ],
    [
      'Internal error occurred: failed calling webhook "mesh.example.com": Post "https://marker"',
      "webhook",
      /cannot call the webhook mesh.example.com/,
    ],
    [
      'pods "web-x" is forbidden: violates PodSecurity "restricted:latest": marker',
      "pod-security",
      /level restricted:latest/,
    ],
    [
      'pods "web-" is forbidden: error looking up service account shop/robot: serviceaccount "robot" not found',
      "service-account",
      /account robot, which/,
    ],
    [
      'admission webhook "budget.example.com" denied the request: marker: exceeded quota: own, requested: pods=1',
      "webhook",
      /webhook budget.example.com denies/,
    ],
    [
      `pods "web-x" is forbidden: ValidatingAdmissionPolicy 'signed' with binding 'all' denied request: marker`,
      "webhook",
      /ValidatingAdmissionPolicy signed denies/,
    ],
    [
      'pods "web-x" is forbidden: [cpu max limit to request ratio per Container is 2, but provided ratio is 4.000000, marker]',
      "limit-range",
      /a LimitRange refuses them/,
    ],
    [
      'pods "web-x" is forbidden: failed quota: team: must specify limits.cpu for: proxy',
      "quota",
      /quota team /,
    ],
    ["marker", "unknown", /^It lacks 2 pods/],
  ]) {
    const conditions = [
      { type: "ReplicaFailure", status: "True", reason: "FailedCreate", message },
    ];
    const daemons = workload(
      "DaemonSet",
      "agent",
      {},
      { status: { observedGeneration: 1, desiredNumberScheduled: 2 } },
    );
    const found = await shortOwners(
      deployment("web", 2, 0, { status: { conditions } }),
      daemons,
      event(daemons, "FailedCreate", `Error creating: ${message}`),
    );
    assert.deepEqual(
      found.map((each) => each.cause),
      [cause, cause],
    );
    for (const { summary } of found) assert.match(summary, words);
    assert.doesNotMatch(JSON.stringify(found), /marker/);
  }
});

test("a paused rollout is resumed, and a stalled one names the pod that holds it", async () => {
  const next = { container: { image: "app:2" } };
  const paused = await fixed(
    2,
    workload("Deployment", "web", { replicas: 2, paused: true }, next),
    revision("web", "old", 2, 2),
  );
  assert.deepEqual([paused.cause, paused.deliberate], ["paused", true]);

  const status = {
    conditions: [{ type: "Progressing", status: "False", reason: "ProgressDeadlineExceeded" }],
  };
  const [stalled] = await shortOwners(
    workload("Deployment", "web", { replicas: 2 }, { ...next, status }),
    revision("web", "old", 2, 2),
    revision("web", "new", 1, 1, { ...next, podStatus: UNREADY }),
  );
  assert.match(
    stalled.summary,
    /waits for the new pod web-new-0, which is not ready \(CrashLoopBackOff\)/,
  );
  assert.match(stalled.details[0], /progress deadline/);
});

test("an ordered StatefulSet waits for its unready pod, and a parallel one does not", async () => {
  const first = pod("db-0", {
    nodeName: "a",
    status: UNREADY,
    metadata: ownedBy("StatefulSet", "db", { app: "db" }),
  });
  const [held] = await shortOwners(workload("StatefulSet", "db", { replicas: 3 }), first);
  assert.match(held.summary, /^It lacks 2 pods. It makes its pods in order, and waits for db-0/);
  assert.deepEqual(
    await shortOwners(
      workload("StatefulSet", "db", { replicas: 3, podManagementPolicy: "Parallel" }),
      first,
    ),
    [],
  );
});

test("a suspended Job is resumed, unless Kueue holds it", async () => {
  const spec = { suspend: true, parallelism: 2, completions: 2 };
  assert.equal(
    (await fixed(2, workload("Job", "train", spec))).fixes[0].summary,
    "Resume Job train",
  );
  const metadata = { labels: { "kueue.x-k8s.io/queue-name": "research" } };
  const [queued] = await shortOwners(workload("Job", "train", spec, { metadata }));
  assert.deepEqual([queued.cause, queued.fixes], ["queued", []]);
});

test("a pod that names its node gets a selector instead, so that its claim is bound", async () => {
  const cluster = clusterOf([
    storageClass("disk"),
    claim("data", { storageClassName: "disk" }),
    pod("web", { nodeName: "a", volumes: mounting("data"), status: { phase: "Pending" } }),
  ]);
  const { stoppedPods } = await explain(cluster);
  assert.equal(stoppedPods[0].cause, "unbound-claim");
  const [{ steps, commands }] = stoppedPods[0].fixes;
  assert.match(commands.join(), /"nodeName":null,"nodeSelector":{"kubernetes.io\/hostname":"a"}/);
  assert.equal((await runScenario({ cluster, controllers: [], steps })).pods["shop/web"].node, "a");
});

test("pods that the kubelet evicted or refused are told once for each cause", async () => {
  const failed = (name, reason, message) =>
    pod(name, {
      nodeName: "a",
      metadata: ownedBy("ReplicaSet", "web"),
      status: { phase: "Failed", reason, message },
    });
  const memory =
    "The node was low on resource: memory. Threshold quantity: 100Mi, available: 9Mi. ";
  const { stoppedPods } = await explain(
    clusterOf([
      failed("web-1", "Evicted", memory),
      failed("web-2", "Evicted", memory),
      failed("web-3", "Evicted", "Pod was rejected: The node had condition: [DiskPressure]. "),
      failed("web-4", "Evicted", 'Usage of EmptyDir volume "tmp" exceeds the limit "1Gi". '),
      failed("web-5", "OutOfcpu"),
      failed("web-6", "DeadlineExceeded"),
    ]),
  );
  assert.deepEqual(
    stoppedPods.map(({ summaryOperands }) => summaryOperands.why.code),
    [
      "Stopped.LowOnMemory",
      "Stopped.RefusedUnderPressure",
      "Stopped.OverStorageLimit",
      "Stopped.OutOf",
    ],
  );
  assert.equal(stoppedPods[0].details.at(-1), "The same goes for shop/web-2.");
});

test("Jobs that each hold part of what the other needs are named, and one is suspended", async () => {
  const gpu = { "nvidia.com/gpu": "1" };
  const container = { resources: { requests: gpu, limits: gpu } };
  const job = (name, placed, all) => [
    workload("Job", name, { parallelism: all, completions: all }, { container }),
    ...Array.from({ length: all }, (_, i) =>
      pod(`${name}-${i}`, {
        container,
        nodeName: i < placed ? "a" : undefined,
        metadata: ownedBy("Job", name, {}, "batch/v1"),
      }),
    ),
  ];
  const diagnose = async (...jobs) =>
    (await explainAndReplay([node("a", { more: { "nvidia.com/gpu": "4" } }), ...jobs.flat()])).pods[
      "shop/left-2"
    ];
  const found = await diagnose(job("left", 2, 4), job("right", 2, 3));
  assert.match(
    found.summary,
    /Job shop\/left \(2 of 4 pods placed\) and Job shop\/right \(2 of 3 pods placed\) each hold part of the nvidia.com\/gpu/,
  );
  assert.match(found.notes[0].details.join(), /Gang scheduling/);
  assert.deepEqual(found.fixes[0].commands, [
    `kubectl patch job/right -n shop -p '{"spec":{"suspend":true}}'`,
  ]);
  // A Job that has all of its pods will finish, and one that is too large never will.
  assert.deepEqual((await diagnose(job("left", 2, 4), job("right", 2, 2))).notes, []);
  assert.deepEqual((await diagnose(job("left", 2, 5), job("right", 2, 3))).notes, []);
});

test("the command line tells of an owner as text and as Markdown", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "schedscope-owners-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "dump.json");
  const list = (...items) => JSON.stringify({ apiVersion: "v1", kind: "List", items }, null, 4);
  // As the documented command prints it, with an empty second List.
  writeFileSync(
    file,
    `${list(...clusterOf([deployment("web", 3, 2), quota({ pods: "2" }, { pods: "2" })]))}\n${list()}\n`,
  );
  for (const flags of [[], ["--markdown"]]) {
    const { stdout } = schedscope(["explain", file, ...flags]);
    assert.match(stdout, /1 workload is\s+stalled/);
    assert.match(stdout, /shop\/web \(Deployment\): short of pods/);
    assert.match(stdout, /kubectl patch resourcequota\/team -n shop/);
  }
});
