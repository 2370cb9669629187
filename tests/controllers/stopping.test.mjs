// A step without `wait` plays finite work to its end, and is cut short only if it repeats.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runScenario } from "schedscope";
import {
  budget,
  deployment,
  job,
  node,
  nodes,
  pod,
  roll,
  statefulSet,
  taint,
} from "./builders.mjs";

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function play(cluster, steps = [], settings = {}) {
  const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", cluster, steps, ...settings };
  const { pods, warnings, expectations = [] } = await runScenario(scenario, { trace: false });
  assert.deepEqual(
    expectations.filter(({ passed }) => !passed),
    [],
  );
  return { pods: Object.values(pods), warnings: warnings.join("\n") };
}

const all = (count, labels, fields) => ({
  expect: { selector: { matchLabels: labels }, count, ...fields },
});
const succeeded = (pods) => pods.filter(({ phase }) => phase === "Succeeded").length;

/** Each pod is evicted a second after it comes, and the next has come before it is gone. */
const LOOP = [
  node("loop", 100, { labels: { loop: "yes" }, taints: [{ key: "k", effect: "NoExecute" }] }),
  deployment(
    "loop",
    { replicas: 3 },
    {
      nodeSelector: { loop: "yes" },
      terminationGracePeriodSeconds: 5,
      tolerations: [{ key: "k", operator: "Exists", effect: "NoExecute", tolerationSeconds: 1 }],
    },
  ),
];

const FINITE = {
  "Jobs that queue for days": (scale) => ({
    cluster: [
      ...nodes(1, 1),
      ...many(2 * scale, (i) => job(`j${i}`, {}, { time: `${scale * 30 + i}s` })),
    ],
    done: ({ pods }) => assert.equal(succeeded(pods), 2 * scale),
  }),
  "a Job of many completions": (scale) => ({
    cluster: [...nodes(1), job("work", { completions: 40 * scale }, { time: `${scale}s` })],
    done: ({ pods }) => assert.equal(succeeded(pods), 40 * scale),
  }),
  "a Job that fails many times": (scale) => ({
    cluster: [...nodes(1), job("work", { backoffLimit: 3 * scale }, { time: "1s", fails: true })],
    done: ({ pods }) =>
      assert.equal(pods.filter(({ phase }) => phase === "Failed").length, 3 * scale + 1),
  }),
  "a slow StatefulSet rollout": (scale) => ({
    cluster: [
      ...nodes(100),
      statefulSet("db", { replicas: 10 + scale, minReadySeconds: scale ** 2 }),
    ],
    steps: [
      roll(
        "StatefulSet",
        "db",
        { v: 2 },
        all(10 + scale, { app: "db", v: "2" }, { phase: "Running" }),
      ),
    ],
  }),
  "a slow drain": (scale) => ({
    cluster: [
      ...nodes(100),
      statefulSet("db", { replicas: 10 + scale }, { terminationGracePeriodSeconds: scale ** 2 }),
      budget("db", { maxUnavailable: 1 }),
    ],
    steps: [
      { apply: node("b", 100) },
      { drain: { node: "a" }, ...all(10 + scale, { app: "db" }, { node: "b" }) },
    ],
  }),
};

for (const [name, make] of Object.entries(FINITE)) {
  test(`${name}: it is played to its end`, async () => {
    const { cluster, steps, done } = make(60);
    const result = await play(cluster, steps);
    assert.equal(result.warnings, "");
    done?.(result);
  });

  test(`${name}: a loop beside it is cut short only afterwards`, async () => {
    const { cluster, steps, done } = make(2);
    const result = await play([...cluster, ...LOOP], steps);
    assert.match(result.warnings, new RegExp(`Step ${steps?.length ?? 0} never settles`));
    done?.(result);
  });
}

test("a binding that fails a hundred times succeeds in the end", async () => {
  const steps = [
    { fault: { type: "FailBind", times: 100 } },
    { apply: pod("web"), ...all(1, { app: "web" }, { node: "a" }) },
  ];
  assert.equal((await play(nodes(1), steps)).warnings, "");
});

test("an owner that loses many pods at once, before they start, replaces them all", async () => {
  const steps = [
    { apply: deployment("web", { replicas: 20 }), wait: "200ms" },
    { apply: node("b", 100), wait: "0s" },
    taint("a", "NoExecute", all(20, { app: "web" }, { node: "b" })),
  ];
  assert.equal((await play(nodes(100), steps)).warnings, "");
});

test("a Job that may fail forever is cut short soon", async () => {
  const { pods, warnings } = await play([
    ...nodes(1),
    job("work", { backoffLimit: 2 ** 31 - 1 }, { time: "1s", fails: true }),
  ]);
  assert.match(warnings, /Step 0 never settles/);
  assert.ok(pods.length < 20, `${pods.length} pods`);
});

test("a step does not run on past the limit on time", async () => {
  const patient = pod("web", {
    tolerations: [{ operator: "Exists", effect: "NoExecute", tolerationSeconds: 2e9 }],
  });
  const { warnings } = await play(
    [...nodes(1), patient],
    [taint("a", "NoExecute", all(1, { app: "web" }, { terminating: false }))],
  );
  assert.match(warnings, /Step 1 was stopped early.*limit of ten years/);
});
