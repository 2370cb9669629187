// Making and handling a gang in the playground.
import assert from "node:assert/strict";
import { test } from "node:test";
import { creationForm } from "../../web/src/model/actions/creation.ts";
import { Values } from "../../web/src/model/actions/form.ts";
import { menuFor } from "../../web/src/model/actions/menus.ts";
import { openSession } from "../kubectl/session.mjs";
import { gang, gangScenario, member, rackNode } from "../support/gangs.mjs";
import { played } from "../support/store.mjs";

async function perform(store, { action, form }, typed) {
  await store.act(action ?? form.action(new Values(form, typed)));
  await store.seek({ beat: Infinity });
  return store.state.viewModel.view;
}

test("the form turns on the gates, and leaves a release only if that has no PodGroup", async () => {
  for (const [kubernetes, expected] of [
    ["1.34", "1.36"],
    ["1.35", "1.36"],
    ["1.37", "1.37"],
  ]) {
    const store = await played({ ...gangScenario([rackNode("a")], kubernetes), featureGates: {} });
    const form = await creationForm(store, "Gang");
    assert.match(form.fields[0].hint, kubernetes === expected ? /GenericWorkload/ : /1\.36/);
    const { podGroups } = await perform(store, { form }, { topology: "rack", disruption: "whole" });
    const [{ placed, topologyKey, evictedWhole }] = podGroups;
    assert.deepEqual(
      [store.run.release.name, placed, topologyKey, evictedWhole],
      [expected, 3, "rack", true],
    );
  }
});

test("the form names a gate that cannot go along to the release with gangs", async () => {
  const featureGates = { SchedulerQueueingHints: false };
  const store = await played({ ...gangScenario([rackNode("a")], "1.32"), featureGates });
  const form = await creationForm(store, "Gang");
  assert.match(form.fields[0].hint, /SchedulerQueueingHints .* left out/);
  assert.equal((await perform(store, { form })).podGroups[0].placed, 3);
});

test("a member's menu offers no change of minCount where the release refuses it", async () => {
  const store = await played(gangScenario([rackNode("a"), gang(3), member("w-0")]));
  const menu = await menuFor(store, { kind: "Pod", key: "default/w-0" });
  assert.deepEqual(
    menu.map(({ label }) => label).filter((label) => /train/.test(label)),
    ["Delete PodGroup train and its pods"],
  );
});

test("a pod can join a group, and a member's menu acts on the group", async () => {
  const cluster = [rackNode("a"), gang(3, {}, "1.37"), member("w-0")];
  const store = await played(gangScenario(cluster, "1.37"));
  const item = async (label) =>
    (await menuFor(store, { kind: "Pod", key: "default/w-0" })).find((one) =>
      label.test(one.label),
    );
  await perform(store, { form: await creationForm(store, "Pod") }, { group: "train" });
  const lowered = await perform(store, await item(/minCount/), { minCount: "2" });
  assert.equal(lowered.podGroups[0].placed, 2);
  const emptied = await perform(store, await item(/Delete PodGroup/));
  assert.deepEqual([emptied.pods, emptied.podGroups], [[], undefined]);
});

test("kubectl lists, describes, applies and deletes PodGroups and Workloads", async () => {
  const { run } = await openSession(gangScenario([rackNode("a"), gang(1), member("w-0")]));
  const schedulingPolicy = { basic: {} };
  const workload = {
    ...gang(1),
    kind: "Workload",
    spec: { podGroupTemplates: [{ name: "workers", schedulingPolicy }] },
  };
  const podGroupTemplateRef = {
    workload: { workloadName: "train", podGroupTemplateName: "workers" },
  };
  const made = {
    ...gang(1, { schedulingPolicy, podGroupTemplateRef }),
    metadata: { name: "made" },
  };
  const manifests = [workload, made].map((one) => JSON.stringify(one)).join("\n---\n");
  assert.equal(
    (await run(`kubectl apply -f - <<'EOF'\n${manifests}\nEOF`)).printed,
    "workload.scheduling.k8s.io/train created\npodgroup.scheduling.k8s.io/made created",
  );
  const words = async (command) => (await run(command)).printed.replace(/ +/g, " ");
  assert.match(
    await words("kubectl get podgroups"),
    /^NAME POLICY WORKLOAD STATUS AGE\nmade Basic train Pending \d+s\ntrain Gang <none> Scheduled \d+s$/,
  );
  assert.match(await words("kubectl get workloads"), /^NAME AGE\ntrain \d+s$/);
  assert.match(await words("kubectl describe podgroup train"), /Gang:\n Min Count: 1/);
  assert.match(await words("kubectl describe pod w-0"), /SchedulingGroup:\n PodGroupName: train/);
  assert.match(
    await words("kubectl delete podgroup made"),
    /^podgroup.scheduling.k8s.io "made" deleted/,
  );
});
