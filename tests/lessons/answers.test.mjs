// Right and wrong answers to every task of the course, given as a learner would give them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readInput } from "../../web/src/input/read.ts";
import { manifestsText } from "../../web/src/model/lessons/listings.ts";
import { Task } from "../../web/src/model/lessons/task.ts";
import { openSession } from "../kubectl/session.mjs";
import { COURSE, runnerOf } from "./course.mjs";

/** Replaces parts of the editor's text. */
const edit =
  (...changes) =>
  (task) => {
    let text = manifestsText(task.manifests);
    for (const [old, typed] of changes) {
      assert.notEqual(text.replace(old, typed), text, `${old} is in the manifest`);
      text = text.replace(old, typed);
    }
    return task.scenarioOf({ edit: readInput([{ content: text }]).scenario.cluster });
  };
const inSpec = (...lines) => [/^spec:\n/m, `spec:\n${lines.map((one) => `  ${one}\n`).join("")}`];
const inClass = (line) => ["value: 1000", `value: 1000\n${line}`];
const without = (field) => [new RegExp(`^  ${field}:.*\\n(    .*\\n)*`, "m"), ""];

const kubectl =
  (...commands) =>
  async (task) => {
    const session = await openSession(task.start);
    session.settle();
    for (const command of commands) {
      const { failed, printed } = await session.run(`kubectl ${command}`);
      assert.ok(!failed, printed);
    }
    session.player.pause();
    return session.store.scenario;
  };
const applying = (manifest) => `apply -f - <<EOF\n${JSON.stringify(manifest)}\nEOF`;
const resize = (pod, cpu) =>
  `patch pod ${pod} --subresource=resize -p '${JSON.stringify({
    spec: { containers: [{ name: "main", resources: { requests: { cpu } } }] },
  })}'`;
const tolerate = (pod, ...tolerations) =>
  `patch pod ${pod} -p '${JSON.stringify({ spec: { tolerations } })}'`;

const steps =
  (...given) =>
  (task) =>
    task.scenarioOf({ steps: given });
const settings = (scheduler) => (task) => task.scenarioOf({ scheduler });
const fit = (scoringStrategy) =>
  settings({
    profiles: [{ pluginConfig: [{ name: "NodeResourcesFit", args: { scoringStrategy } }] }],
  });
const switchOff = (point, ...names) =>
  settings({ profiles: [{ plugins: { [point]: { disabled: names.map((name) => ({ name })) } } }] });
const code =
  (text, name = "Maintenance") =>
  (task) =>
    task.scenarioOf({ plugins: [{ name, code: text }] });

const required = (...expressions) =>
  `affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [${expressions}]}]}}}`;
const preferred = (expression) =>
  `affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 50, preference: {matchExpressions: [${expression}]}}]}}`;
const is = (key, value, operator = "In") =>
  `{key: ${key}, operator: ${operator}, values: [${value}]}`;
const HOST = "kubernetes.io/hostname";

const GPU = "nodeSelector: {pool: gpu}";
const SPOT = "tolerations: [{key: spot, operator: Exists}]";
const NEVER = "preemptionPolicy: Never";
const PATIENT = ["Immediate", "WaitForFirstConsumer"];
const BY_LABEL = "const filter = (pod, node) => !node.metadata.labels.maintenance;";
const hinted = (hint) => code(`${BY_LABEL} const events = [{resource: "Node", hint: ${hint}}];`);
const REPAIRS = ["delete pod gateway-old", "uncordon ip-10-0-2-8"];
const CI = { key: "dedicated", value: "ci", effect: "NoSchedule" };

const build = (spec) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "build", labels: { app: "build" } },
  spec: {
    nodeSelector: { "topology.kubernetes.io/zone": "east", disk: "hdd" },
    tolerations: [CI],
    containers: [
      { name: "main", image: "build", resources: { requests: { cpu: "1000m", memory: "2048Mi" } } },
    ],
    ...spec,
  },
});

/** Makes the claim and its pod again, with the class as it is. */
const gamble = (times) => (task) => {
  const [, claim, pod] = task.manifests;
  const again = [
    { delete: { kind: "Pod", name: "train" } },
    { delete: { kind: "PersistentVolumeClaim", name: "data" } },
    { apply: [claim, pod] },
  ];
  return task.scenarioOf({ edit: task.manifests, steps: Array(times).fill(again).flat() });
};

const ZONE = "topology.kubernetes.io/zone";
const inTemplate = (line) => [/( +)containers:/, `$1${line}\n$&`];
const inAffinity = (line) => [/( +)nodeAffinity:/, `$1${line}\n$&`];
const term = (app, key) => `{labelSelector: {matchLabels: {app: ${app}}}, topologyKey: ${key}}`;
const spread = (maxSkew, app = "web", more = "") =>
  inTemplate(
    `topologySpreadConstraints: [{maxSkew: ${maxSkew}, topologyKey: ${ZONE}, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: ${app}}}${more}}]`,
  );
const packing = (plugins, ...pluginConfig) =>
  settings({
    profiles: [
      {
        plugins,
        pluginConfig: [
          { name: "NodeResourcesFit", args: { scoringStrategy: { type: "MostAllocated" } } },
          ...pluginConfig,
        ],
      },
    ],
  });
const weigh = (name, weight) => packing({ multiPoint: { enabled: [{ name, weight }] } });
const avoidSpot = (text) => code(text, "AvoidSpot");
const SSD = ["sdd", "ssd"];
const MEBI = ["512Gi", "512Mi"];
const gang = (minCount) => edit(["basic: {}", `gang: {minCount: ${minCount}}`]);
const THIRD_REPLICA = "scale statefulset web --replicas=3";
const largeGroup = (sizes) => ({
  apply: {
    apiVersion: "schedscope/v1",
    kind: "NodeGroup",
    metadata: { name: "large" },
    spec: { ...sizes, shape: "m5.2xlarge" },
  },
});

/** By lesson and part: what the answer is, how it is given, and what comes of it. */
const ANSWERS = {
  "requests 2": [
    ["a request with room to spare", kubectl(resize("idle", "1")), "solved"],
    ["a bare decimal", kubectl(resize("idle", 0.5)), "solved"],
    ["a request just below its use", kubectl(resize("idle", "499m")), "misses 3"],
    ["a request that frees too little", kubectl(resize("idle", "1500m")), "misses 1"],
    ["starving busy too", kubectl(resize("idle", "500m"), resize("busy", "1m")), "misses 3"],
    ["shrinking report", kubectl(resize("report", "1")), /changed .*cpu of Pod report/],
    ["deleting idle", kubectl("delete pod idle"), "unfinished"],
  ],
  "fragments 2": [
    [
      "a rising shape",
      fit({
        type: "RequestedToCapacityRatio",
        requestedToCapacityRatio: {
          shape: [
            { utilization: 0, score: 0 },
            { utilization: 100, score: 10 },
          ],
        },
      }),
      "solved",
    ],
    ["packing by cpu", fit({ type: "MostAllocated", resources: [{ name: "cpu" }] }), "solved"],
    ["leaving it to ties", switchOff("score", "NodeResourcesFit"), /^misses (1,)?2$/],
    ["making room by hand", kubectl("delete pod small-1"), /deleted Pod small-1/],
  ],
  "tolerations 2": [
    ["a required affinity", edit(inSpec(required(is("pool", "gpu")))), "solved"],
    [
      "defaults written out",
      edit(
        inSpec(
          GPU,
          "restartPolicy: Always",
          "dnsPolicy: ClusterFirst",
          "hostNetwork: false",
          "serviceAccountName: default",
        ),
        ["image: train", "image: train\n      imagePullPolicy: Always"],
      ),
      "solved",
    ],
    ["other units", edit(inSpec(GPU), ["cpu: 2", "cpu: 2000m"], ["8Gi", "8192Mi"]), "solved"],
    [
      "an annotation",
      edit(inSpec(GPU), ["metadata:", "metadata:\n  annotations: {by: me}"]),
      "solved",
    ],
    ["8G for 8Gi", edit(inSpec(GPU), ["8Gi", "8G"]), /changed .*requests\.memory/],
    ["no toleration", edit(inSpec(GPU), without("tolerations")), "misses 1"],
    ["closing the other node", kubectl("cordon node-a"), /changed spec.unschedulable/],
  ],
  "terms 2": [
    [
      "the same by exclusion",
      edit(without("affinity"), inSpec(required(is("disk", "hdd", "NotIn"), is("rack", "one")))),
      "solved",
    ],
    [
      "the node's name",
      edit(without("affinity"), inSpec(required(is(HOST, "node-a")))),
      "misses 2",
    ],
    [
      "a selector",
      edit(inSpec("nodeSelector: {disk: ssd, rack: one}")),
      /changed spec.nodeSelector/,
    ],
  ],
  "weights 2": [
    ["tolerating everything", edit(inSpec("tolerations: [{operator: Exists}]")), "solved"],
    ["a lower weight", edit(inSpec(SPOT), ["weight: 100", "weight: 1"]), "solved"],
    ["the wrong effect", edit(inSpec(SPOT.replace("}", ", effect: NoSchedule}"))), "misses 1"],
    [
      "preferring the node's name",
      edit(without("affinity"), inSpec(SPOT, preferred(is(HOST, "node-a")))),
      "misses 2",
    ],
  ],
  "node-name 2": [
    ["an affinity", edit(without("nodeName"), inSpec(required(is("disk", "ssd")))), "solved"],
    [
      "selecting the other node's name",
      edit(without("nodeName"), inSpec(`nodeSelector: {${HOST}: node-c}`)),
      "misses 2",
    ],
    ["a selector beside nodeName", edit(inSpec("nodeSelector: {disk: ssd}")), "misses 1,2"],
    ["asking for less", edit(["cpu: 2", "cpu: 1"]), /changed .*requests\.cpu/],
  ],
  "no-moving 2": [
    ["kubectl drain", kubectl("drain node-a --ignore-daemonsets"), "solved"],
    ["deleting the pods", kubectl("delete pods -l app=web"), "solved"],
    ["a NoExecute taint", kubectl("taint node node-a old:NoExecute"), "solved"],
    ["lifting the cordon", kubectl("uncordon node-a"), "misses 1,2"],
    ["more replicas", kubectl("scale deployment web --replicas=4"), /changed spec.replicas/],
    ["a restart", kubectl("rollout restart deployment web"), /of Deployment web/],
  ],
  "surge 2": [
    ["Recreate", edit(inSpec("strategy: {type: Recreate}")), "solved"],
    ["a percentage", edit(inSpec("strategy: {rollingUpdate: {maxUnavailable: 34%}}")), "solved"],
    [
      "no surge, with defaults written out",
      edit(
        inSpec(
          "revisionHistoryLimit: 10",
          "strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}",
        ),
      ),
      "solved",
    ],
    [
      "rounded down",
      edit(inSpec("strategy: {rollingUpdate: {maxUnavailable: 33%}}")),
      "misses 1,2",
    ],
    ["deleting the old pods", kubectl("delete pods -l version=v1"), /deleted Pod web-/],
  ],
  "skew 2": [
    [
      "the version label, with defaults written out",
      edit(inSpec("strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%}}"), [
        /( +)whenUnsatisfiable/,
        "$1matchLabelKeys: [version]\n$1nodeTaintsPolicy: Ignore\n$&",
      ]),
      "solved",
    ],
    [
      "selecting version 2",
      edit([/(labelSelector:\s+matchLabels:).*/, "$1 {version: v2}"]),
      "solved",
    ],
    [
      "counting no pod",
      edit([/(labelSelector:\s+matchLabels:).*/, "$1 {app: none}"]),
      "misses 1,2",
    ],
    ["another strategy", edit(inSpec("strategy: {type: Recreate}")), /changed spec.strategy.type/],
  ],
  "volumes 2": [
    [
      "defaults written out, and other units",
      edit(
        PATIENT,
        inSpec("volumeMode: Filesystem"),
        ["10Gi", "10240Mi"],
        ["provisioner:", "reclaimPolicy: Delete\nallowVolumeExpansion: false\nprovisioner:"],
      ),
      "solved",
    ],
    ["following the disk", edit(without("nodeSelector")), /changed spec.nodeSelector/],
    ...[1, 2, 3].map((times) => [`${times} more claims`, gamble(times), /^misses (1,)?2$/]),
  ],
  "budgets 3": [
    ["a default written out", edit(inClass(`${NEVER}\nglobalDefault: false`)), "solved"],
    ["a description", edit(inClass(`${NEVER}\ndescription: Waits its turn.`)), "solved"],
    ["a new class", edit(inClass(NEVER), [/urgent/g, "polite"]), "solved"],
    ["a new, lower class", edit([/urgent/g, "polite"], ["1000", "0"]), /changed spec.priority of/],
    ["no class", edit(without("priorityClassName")), /changed spec.priority of/],
    [
      "a class for all pods",
      edit(inClass(`${NEVER}\nglobalDefault: true`)),
      /changed globalDefault/,
    ],
    ["a pod too large to fit", edit(["cpu: 3", "cpu: 5"]), /changed .*requests\.cpu/],
    ["no change", edit(), "lost"],
  ],
  "first-problem 2": [
    ["one command", kubectl("delete pod backup notebook"), "solved"],
    ["by force", kubectl("delete pod backup --force", "delete pod notebook --now"), "solved"],
    ["only the neighbour", kubectl("delete pod backup"), "misses 1"],
    ["hiding the neighbour", kubectl("label pod backup app-"), /changed metadata.labels.app/],
  ],
  "sleep 2": [
    [
      "a short wait first",
      steps({ wait: "1m" }, { delete: { kind: "Pod", name: "crawler-0" } }),
      "solved",
    ],
    ["kubectl delete", kubectl("delete pod crawler-0"), "solved"],
    ["the flush", steps({ wait: "6m" }), "lost"],
    ["another replica", kubectl("scale statefulset crawler --replicas=2"), /changed spec.replicas/],
  ],
  "hints 2": [
    [
      "more than is needed",
      kubectl(...["batch-3", "batch-2", "proxy"].map((pod) => `delete pod ${pod}`)),
      "solved",
    ],
    ["half of it", kubectl("delete pod batch-1"), "misses 1"],
    ["one command", kubectl("delete pod batch-1 proxy"), /at the same time/],
    ["the port first", kubectl("delete pod proxy"), "lost"],
    ["the flush", steps({ wait: "6m" }), "lost"],
  ],
  "backoff 2": [
    ["the least cap", settings({ podMaxBackoffSeconds: 1 }), "solved"],
    ["only the first backoff", settings({ podInitialBackoffSeconds: 2 }), "misses 1"],
    ["no filter for cpu", switchOff("filter", "NodeResourcesFit"), "misses 1"],
  ],
  "priority 3": [
    [
      "a typo put right",
      kubectl("label node node-a disk=sdd", "label node node-a disk=ssd --overwrite"),
      "solved",
    ],
    ["capitals", kubectl("label node node-a disk=SSD"), "misses 1"],
    ["labelling the pod", kubectl("label pod api disk=ssd"), /of Pod api/],
  ],
  "plugin 1": [
    ["the label's key", code(BY_LABEL), "solved"],
    ["its value", code(BY_LABEL.replace("!node", '"planned" !== node')), "solved"],
    ["every node", code("const filter = () => 'no';"), "misses 2"],
    [
      "the node's name",
      code("const filter = (_, n) => n.metadata.name !== 'node-a';"),
      "misses 2,3",
    ],
    ["the pod's name", code("const filter = (pod) => pod.metadata.name !== 'web';"), "misses 3"],
  ],
  "plugin 3": [
    ["every event", code(BY_LABEL), "solved"],
    [
      "every update",
      code(`${BY_LABEL} const events = [{resource: "Node", actions: ["Update"]}];`),
      "solved",
    ],
    [
      "rejecting only at first",
      code("let calls = 0; const filter = () => calls++ > 1;"),
      /^misses .*3$/,
    ],
  ],
  "plugin 4": [
    ["asking the filter", hinted("(pod, before, after) => filter(pod, after)"), "solved"],
    [
      "a change of the label",
      hinted("(_, a, b) => a?.metadata.labels.maintenance !== b.metadata.labels.maintenance"),
      "solved",
    ],
    ["always Skip", hinted("() => false"), "misses 2"],
    [
      "the one label of the story",
      hinted("(_, a, b) => a.metadata.labels.team === b.metadata.labels.team"),
      "misses 3",
    ],
  ],
  "exam 2": [
    ["making build again", kubectl("delete pod build", applying(build()), ...REPAIRS), "solved"],
    [
      "making build again after it has had a node in a zone",
      kubectl(
        ...REPAIRS,
        "delete pod build",
        applying(build()),
        "delete pod build",
        applying(build()),
      ),
      "solved",
    ],
    [
      "tolerating any value",
      kubectl(
        tolerate("build", { ...CI, value: "CI" }, { key: "dedicated", operator: "Exists" }),
        ...REPAIRS,
      ),
      "solved",
    ],
    ["build not made again yet", kubectl(...REPAIRS, "delete pod build"), "unfinished"],
    [
      "making build again without its selector",
      kubectl("delete pod build", applying(build({ nodeSelector: {} })), ...REPAIRS),
      /changed spec.nodeSelector/,
    ],
    [
      "making build again on its node",
      kubectl("delete pod build", applying(build({ nodeName: "ip-10-0-1-42" })), ...REPAIRS),
      /changed spec.nodeName/,
    ],
  ],
  "first-pod 3": [
    ["kubectl delete", kubectl("delete pod backup"), "solved"],
    ["the small pod first", kubectl("delete pod test", "delete pod backup"), "solved"],
    ["only the small pod", kubectl("delete pod test"), "misses 1"],
    ["shrinking report", kubectl(resize("report", "1")), /changed .*cpu of Pod report/],
  ],
  "labels 2": [
    ["a required affinity", edit(inSpec(required(is("disk", "ssd")))), "solved"],
    [
      "the block form, without the needless label",
      edit([", disk: ssd", ""], inSpec("nodeSelector:", "  disk: ssd")),
      "solved",
    ],
    ["both labels of node-b", edit(inSpec("nodeSelector: {disk: ssd, rack: two}")), "misses 2"],
    ["the pod's own label", edit(inSpec("nodeSelector: {app: db}")), "misses 1,2"],
    ["the node's name", edit(inSpec("nodeName: node-b")), /changed spec.nodeName/],
    [
      "labelling the other node",
      kubectl("label node node-a disk=ssd --overwrite"),
      /of Node node-a/,
    ],
  ],
  "pending 2": [
    ["another unit", edit(SSD, ["512Gi", "0.5Gi"]), "solved"],
    [
      "an affinity",
      edit(MEBI, without("nodeSelector"), inSpec(required(is("disk", "ssd")))),
      "solved",
    ],
    ["only the memory", edit(MEBI), "misses 1"],
    ["thousandths of a byte", edit(SSD, ["512Gi", "512m"]), "misses 2"],
    [
      "the typo on the node too",
      kubectl("label node node-c disk=sdd --overwrite"),
      /of Node node-c/,
    ],
  ],
  "pod-affinity 2": [
    ["a second term", edit([/( +)- labelSelector/, `$1- ${term("cache", HOST)}\n$&`]), "solved"],
    [
      "an expression",
      edit(
        [ZONE, HOST],
        ["matchLabels: {app: cache}", `matchExpressions: [${is("app", "cache")}]`],
      ),
      "solved",
    ],
    ["its own label", edit([ZONE, HOST], ["app: cache", "app: web"]), /^misses (1,)?2$/],
    [
      "the node's name",
      edit(inSpec(`nodeSelector: {${HOST}: node-a}`)),
      /changed spec.nodeSelector/,
    ],
  ],
  "gangs 2": [
    ["kubectl apply", (task) => kubectl(applying(task.fix.solution.edit))(task), "solved"],
    ["the basic policy", edit(), "misses 1"],
    ["a gang of one", gang(1), "misses 1"],
    ["deleting the job", kubectl("delete job train"), /deleted Job train/],
  ],
  "bin-packing 2": [
    ["the highest weight", weigh("NodeResourcesFit", 100), "solved"],
    [
      "no default spreading",
      packing({}, { name: "PodTopologySpread", args: { defaultingType: "List" } }),
      "solved",
    ],
    [
      "no score for spreading",
      packing({ score: { disabled: [{ name: "PodTopologySpread" }] } }),
      "solved",
    ],
    ["equal weights", weigh("NodeResourcesFit", 2), "misses 1,2"],
  ],
  "drain 2": [
    ["kubectl drain", kubectl(THIRD_REPLICA, "drain node-a --ignore-daemonsets"), "solved"],
    ["a spare, and then a delete", kubectl(THIRD_REPLICA, "delete pod web-0"), "solved"],
    [
      "a drain that waits for the spare",
      steps(
        { drain: { node: "node-a" } },
        { patch: { kind: "StatefulSet", name: "web", merge: { spec: { replicas: 3 } } } },
      ),
      "solved",
    ],
    ["only a drain", steps({ drain: { node: "node-a" } }), "misses 1"],
    ["a NoExecute taint", kubectl("taint node node-a old:NoExecute"), "lost"],
    [
      "a looser budget",
      kubectl(`patch pdb web -p '{"spec":{"minAvailable":1}}'`),
      /changed spec.minAvailable/,
    ],
  ],
  "quotas 2": [
    ["by its label", kubectl("delete pods -l app=experiment"), "solved"],
    [
      "running it to its end",
      steps(
        {
          patch: { kind: "Node", name: "node-a", merge: { metadata: { labels: { pool: "gpu" } } } },
        },
        { patch: { kind: "Pod", name: "experiment", merge: { status: { phase: "Succeeded" } } } },
      ),
      "solved",
    ],
    ["only running it", kubectl("label node node-a pool=gpu"), "misses 1"],
    ["deleting the quota", kubectl("delete quota team"), /deleted ResourceQuota team/],
  ],
  "autoscaling 3": [
    ["nodes that are just large enough", edit(["cpu: 4", "cpu: 6"]), "solved"],
    ["a second group", steps(largeGroup({ min: 0, max: 2 })), "solved"],
    ["a second group that is too large", steps(largeGroup({ min: 2 })), "misses 2"],
    ["more memory", edit(["16Gi", "64Gi"]), "misses 1"],
    ["shrinking render", kubectl(resize("render", "4")), /changed .*cpu of Pod render/],
  ],
  "scale-down 2": [
    ["no pod must stay", edit(["minAvailable: 1", "minAvailable: 0"]), "solved"],
    ["deleting the budget", kubectl("delete pdb cache"), "solved"],
    ["the same in other words", edit(["minAvailable: 1", "maxUnavailable: 0"]), "misses 1"],
    ["deleting the node", kubectl("delete node general-2"), /deleted Node general-2/],
  ],
  "zone-loss 2": [
    [
      "an anti-affinity",
      edit(
        inAffinity(
          `podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [${term("web", ZONE)}]}`,
        ),
      ),
      "solved",
    ],
    ["honouring taints", edit(spread(1, "web", ", nodeTaintsPolicy: Honor")), "solved"],
    ["a skew of two", edit(spread(2)), "misses 2"],
    ["counting no pod", edit(spread(1, "none")), "misses 2"],
    ["more replicas", edit(["replicas: 2", "replicas: 3"]), /changed spec.replicas/],
  ],
  "extension-points 2": [
    [
      "a smaller difference, and a filter that accepts",
      avoidSpot(
        'const filter = () => true; const score = (_, n) => n.metadata.labels.spot === "true" ? 20 : 100;',
      ),
      "solved",
    ],
    [
      "both points",
      avoidSpot("const filter = (_, n) => !n.metadata.labels.spot, score = () => 0;"),
      "misses 2",
    ],
    [
      "the node's name",
      avoidSpot('const score = (_, n) => n.metadata.name === "node-b" ? 0 : 100;'),
      "misses 3",
    ],
    [
      "the wrong way round",
      avoidSpot("const score = (_, n) => n.metadata.labels.spot ? 100 : 0;"),
      /^misses 1/,
    ],
  ],
};

/** The engine's own account of a difference, which is written for authors. */
const UNHELPFUL = /this goal|could not be tried/i;

function assertIsExplained({ solved, breach, reasons }) {
  if (!solved && !breach) assert.doesNotMatch(reasons.join("\n"), UNHELPFUL);
}

function outcomeOf({ solved, unfinished, breach, lost, differences }) {
  if (solved || unfinished) return solved ? "solved" : "unfinished";
  const missed = differences.flatMap((difference, index) => (difference ? [index + 1] : []));
  return breach ?? (lost ? "lost" : `misses ${missed}`);
}

for (const { file } of COURSE) {
  for (const [index, { start, fix }] of file.exercises.entries()) {
    if (!fix) continue;
    const part = `${file.lesson.name} ${index + 1}`;
    test(`${part}: other right answers pass, and tempting wrong ones are told why not`, async (t) => {
      const task = await Task.prepare(runnerOf(file), start, fix);
      const kinds = new Set(ANSWERS[part].map(([, , expected]) => expected === "solved"));
      assert.equal(kinds.size, 2, "there are right answers and wrong ones");
      const traps = fix.traps.map((trap) => [
        trap.text,
        () => task.scenarioOf(trap),
        /^(?!solved)/,
      ]);
      for (const [name, answer, expected] of [...ANSWERS[part], ...traps]) {
        await t.test(name, async () => {
          const verdict = await task.judge(await answer(task));
          (expected instanceof RegExp ? assert.match : assert.equal)(outcomeOf(verdict), expected);
          assertIsExplained(verdict);
        });
      }
    });
  }
}
