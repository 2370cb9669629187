// The printed commands, run in a shell whose kubectl only takes notes. `npm run oracle:fixes` runs
// them on a real cluster.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { explain } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { SAVE_DUMP } from "../../web/src/input/dump-command.ts";
import {
  allFixes,
  caseFile,
  claim,
  explainAndReplay,
  mounting,
  node,
  object,
  ownedBy,
  pod,
  storageClass,
  WEB,
} from "./clusters.mjs";

/** Feeds the commands to a shell, as a paste does. kubectl fails where its words hold `refused`. */
function paste(commands, refused = "never") {
  const folder = mkdtempSync(join(tmpdir(), "schedscope-commands-"));
  mkdirSync(join(folder, "calls"));
  const input = `kubectl() {
    case "$*" in *"-f -"*) cat > /dev/null;; esac
    printf '%s\\0' "$@" > calls/$(ls calls | wc -l | xargs printf %02d)
    case "$*" in *"${refused}"*) return 1;; esac
    echo {}
  }
  ${commands.join("\n")}
  echo the shell lives\n`;
  const { stdout } = spawnSync("sh", { input, cwd: folder, encoding: "utf8" });
  const calls = readdirSync(join(folder, "calls")).map((name) =>
    readFileSync(join(folder, "calls", name), "utf8")
      .split("\0")
      .slice(0, -1),
  );
  const saved = readdirSync(folder, { recursive: true }).filter((name) => name.includes("old-"));
  rmSync(folder, { recursive: true });
  assert.match(stdout, /the shell lives\n$/);
  const changes = calls.filter(
    (words) =>
      words[0] !== "get" && !words.includes("--local") && !words.includes("--dry-run=server"),
  );
  return { calls, changes, saved };
}

const patchIn = (words) => JSON.parse(words[words.indexOf("-p") + 1]);
const tooLarge = (metadata) => [node("a"), pod("web", { cpu: "2100m", metadata })];
const port = { container: { ports: [{ containerPort: 80, hostPort: 80 }] } };

const DELETING = {
  "a pod without an owner": tooLarge(),
  "a pod with a finalizer": tooLarge({ finalizers: ["example.com/hold"] }),
  "a StatefulSet's pod": tooLarge(ownedBy("StatefulSet", "db")),
  "a ReplicaSet's pod": tooLarge(ownedBy("ReplicaSet", "web")),
  "a Job": tooLarge(ownedBy("Job", "tidy", {}, "batch/v1")),
  "a CronJob's Job": tooLarge(ownedBy("Job", "tidy-29433600", {}, "batch/v1")),
  "a claim": [
    node("a"),
    storageClass("fast"),
    claim("data", { storageClassName: "fats" }),
    pod("web", { volumes: mounting("data") }),
  ],
  "a pod that is in the way": [
    node("a"),
    claim("data", { accessModes: ["ReadWriteOncePod"], volumeName: "disk" }),
    object("v1", "PersistentVolume", "disk", {
      spec: {
        accessModes: ["ReadWriteOncePod"],
        capacity: { storage: "1Gi" },
        hostPath: { path: "/data" },
      },
    }),
    pod("old", { nodeName: "a", volumes: mounting("data"), ...port }),
    pod("web", { volumes: mounting("data") }),
  ],
};

for (const [name, objects] of Object.entries(DELETING)) {
  test(`${name} is deleted only after it is saved and a dry run passes`, async () => {
    const found = (await explainAndReplay(objects)).pods[WEB];
    const { commands } = allFixes(found).find((fix) =>
      /kubectl (replace|delete)/.test(fix.commands.join()),
    );
    const done = paste(commands);
    assert.match(done.changes.at(-1).join(" "), /^(replace --force|delete) /);
    assert.ok(done.saved.length > 0);
    for (const refused of ["--dry-run=server", "create"])
      assert.deepEqual(paste(commands, refused).changes, []);
  });
}

test("a LimitRange that the dump lacks is named, and its refusal deletes nothing", async () => {
  const { fixes, gaps } = (await explain(caseFile("replace-loses-pod-limit-range"))).pods[
    "default/p"
  ];
  assert.match(fixes[0].summary, /^Lower the cpu request/);
  assert.deepEqual(paste(fixes[0].commands, "--dry-run=server").changes, []);
  assert.match(gaps.find(({ topic }) => topic === "admission").command, /get limitranges/);
});

test("a saved pod loses what admission merged or computed", async () => {
  const { fixes } = (await explain(caseFile("replace-loses-pod-label-keys"))).pods["default/p"];
  const { spec } = patchIn(paste(fixes[0].commands).calls[1]);
  assert.deepEqual([spec.priority, spec.preemptionPolicy], [null, null]);
  assert.deepEqual(spec.topologySpreadConstraints[0].labelSelector, {
    matchLabels: { app: "p" },
    matchExpressions: [],
  });
  assert.deepEqual(spec.topologySpreadConstraints[1], { $patch: "replace" });
});

test("a pod or a claim that has moved on since the dump is left alone", async () => {
  for (const [name, path] of [
    ["a pod without an owner", "/spec/nodeName"],
    ["a claim", "/spec/volumeName"],
  ]) {
    const { calls } = paste((await explain(DELETING[name])).pods[WEB].fixes[0].commands);
    const [check] = patchIn(calls.find((words) => words.includes("--type")));
    assert.deepEqual(check, { op: "test", path, value: null });
  }
});

const LOWERED = { spec: { containers: [{ name: "app", resources: { requests: { cpu: "2" } } }] } };
for (const [target, [metadata, spec]] of Object.entries({
  "deployment/web": [
    ownedBy("ReplicaSet", "web-5d4f", { "pod-template-hash": "5d4f" }),
    { template: LOWERED },
  ],
  "statefulset/db": [ownedBy("StatefulSet", "db"), { template: LOWERED }],
  "cronjob/tidy": [
    ownedBy("Job", "tidy-29433600", {}, "batch/v1"),
    { jobTemplate: { spec: { template: LOWERED } } },
  ],
})) {
  test(`the command patches ${target}, inferred from the pod alone`, async () => {
    const { pods } = await explainAndReplay(
      tooLarge({ ...metadata, finalizers: ["example.com/hold"] }),
    );
    const [words] = paste(pods[WEB].fixes[0].commands).changes;
    assert.deepEqual(words.slice(0, 5), ["patch", target, "-n", "shop", "-p"]);
    assert.deepEqual(patchIn(words), { spec });
  });
}

test("owners that would not replace the pod are made to", async () => {
  const { pods } = await explain(caseFile("owner-does-not-roll"));
  const effectOn = (name) => {
    const [patch, ...rest] = paste(pods[`default/${name}`].fixes[0].commands).changes;
    const { template, ...strategy } = patchIn(patch).spec;
    assert.ok(template);
    return [strategy, rest.map((words) => `${words[0]} ${words.at(-1)}`)];
  };
  const deletion = (name) => [`delete metadata.name=${name},spec.nodeName=`];
  const fromFirst = { updateStrategy: { rollingUpdate: { partition: 0 } } };
  assert.deepEqual(effectOn("web-abc-1"), [{ paused: false }, []]);
  assert.deepEqual(effectOn("db-0"), [fromFirst, deletion("db-0")]);
  assert.deepEqual(effectOn("kv-0"), [fromFirst, deletion("kv-0")]);
  assert.deepEqual(effectOn("agent-1"), [{}, deletion("agent-1")]);
});

test("odd names stay one word of a command", async () => {
  const name = "it's $(echo odd) `echo odd`; web";
  const { pods } = await explain(tooLarge(ownedBy("DaemonSet", name)));
  const { changes, saved } = paste(pods[WEB].fixes[0].commands);
  assert.equal(changes[0][1], `daemonset/${name}`);
  assert.ok(saved.some((file) => file.endsWith(`/old-daemonset-${name}.json`)));
});

test("the documented dump has the one command, which asks for devices, pod groups and Karpenter's kinds only where they are served", () => {
  assert.ok(readFileSync(fromRoot("docs/why-pending.md"), "utf8").includes(`\n${SAVE_DUMP}\n`));
  const callsWith = (devices, groups = "", karpenter = "") => {
    const script = `kubectl() { case "$*" in get*) shift; echo "$*";; *=resource.*) printf '${devices}';; *=karpenter.*) printf '${karpenter}';; *) printf '${groups}';; esac; }; ${SAVE_DUMP.replace(/>.*/, "")}`;
    return spawnSync("sh", ["-c", script], { encoding: "utf8" }).stdout.trim().split("\n");
  };
  const kindsWith = (...served) =>
    callsWith(...served)[0]
      .split(" ")[0]
      .split(",");
  assert.deepEqual(callsWith("").slice(1), [
    "configmaps --field-selector metadata.name=cluster-autoscaler-status -A -o json",
  ]);
  const always = kindsWith("");
  for (const kind of [
    "limitranges",
    "runtimeclasses",
    "csidrivers",
    "csistoragecapacities",
    "volumeattachments",
    "events",
  ])
    assert.ok(always.includes(kind), kind);
  assert.ok(!always.includes(""));
  assert.deepEqual(kindsWith("deviceclasses\\nresourceslices\\n", "podgroups\\n", "nodepools\\n"), [
    ...always,
    "deviceclasses",
    "resourceslices",
    "podgroups",
    "nodepools",
  ]);
});
