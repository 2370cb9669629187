// Objects on their way through files and the editor, and commands that follow the cluster in time.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openSession } from "./session.mjs";
import { read } from "./sessions.mjs";

const PRIVATE = `
apiVersion: apps/v1
kind: Deployment
metadata: { name: shop, annotations: { owner: me } }
spec:
  selector: { matchLabels: { app: shop } }
  template:
    metadata: { labels: { app: shop }, annotations: { team: blue } }
    spec:
      serviceAccountName: robot
      volumes: [{ name: data, configMap: { name: settings } }]
      containers:
        - name: main
          image: shop
          command: [sh, -c, sleep 1]
          args: [one]
          env: [{ name: MODE, value: "1" }]
          volumeMounts: [{ name: data, mountPath: /data }]
          readinessProbe: { exec: { command: [cat, /ready] } }
`;

for (const isTyped of [true, false]) {
  test(`a round trip changes nothing if the values were ${isTyped ? "typed" : "loaded"}`, async () => {
    const { run, store } = await openSession(
      read("running.yaml") + (isTyped ? "" : `---${PRIVATE}`),
    );
    if (isTyped) await run(`k apply -f - <<EOF${PRIVATE}EOF`);
    const { printed } = await run("k get deploy shop -o yaml | tee f.yaml");
    assert.equal(printed.includes("removed"), !isTyped);
    assert.equal(/owner: me[^]*- sleep 1[^]*mountPath: \/data/.test(printed), isTyped);
    const before = store.scenario;
    const again = await run(
      "k apply -f f.yaml; k replace -f f.yaml; k edit deploy shop",
      (text) => `${text}\n`,
    );
    assert.match(again.printed, /unchanged\n.* replaced\nEdit cancelled, no changes made.$/);
    assert.equal(
      (await run(`k apply -f - <<EOF${PRIVATE}EOF`)).printed,
      "deployment.apps/shop unchanged",
    );
    assert.equal(store.scenario, before);

    const pods = async () => (await run("k get po -l app=shop -o name")).printed;
    const first = await pods();
    await run("k edit deploy shop", (text) =>
      text
        .replace("revisionHistoryLimit: 10", "")
        .replace(/^spec:/m, "spec:\n  minReadySeconds: 1"),
    );
    assert.equal(await pods(), first);
    await run("k set env deploy/shop MODE=2");
    assert.notEqual(await pods(), first);
    assert.equal((await run("k set env deploy/shop --list | tail -n +2")).printed, "MODE=2");
    await run("k rollout undo deploy/shop");
    assert.equal((await run("k get rs -l app=shop -o name | wc -l")).printed, "2");
    assert.doesNotMatch(JSON.stringify(store.scenario), /MODE|robot|blue|sleep|\/data/);
  });
}

test("a refused edit opens again with the reason, and can be fixed", async () => {
  const { run } = await openSession(read("running.yaml"));
  const shown = [];
  const { printed, status } = await run("k edit deploy api; ls /tmp", (text) =>
    shown.push(text) === 1
      ? text.replace("replicas: 2", "replicas: two")
      : text.replace("replicas: two", "replicas: 3"),
  );
  assert.match(
    shown[1],
    /^# deployments.apps "api" was not valid:\n# \* spec.replicas: [^]*\n {2}replicas: two$/m,
  );
  assert.deepEqual(
    [printed, status],
    ['error: deployments.apps "api" is invalid\ndeployment.apps/api edited', 0],
  );
  assert.match((await run("k get deploy api")).printed, /^api +3\/3/m);
});

test("an edit that a pod refuses is kept in a file, which replaces the pod", async () => {
  const { run } = await openSession(read("running.yaml"));
  const { notes } = await run("k edit pod big", (text) => text.replace('cpu: "40"', "cpu: 1"));
  assert.equal((await run("k apply -f /tmp/kubectl-edit-1.yaml")).notes, notes);
  const [command] = /kubectl replace --force -f \S+/.exec(notes);
  assert.equal((await run(command)).failed, false);
  assert.match((await run("k get po big -o wide")).printed, /^big +1\/1 +Running .* a /m);
});

test("a watch and rollout status follow a change that is still playing", async () => {
  const { start, store } = await openSession(read("running.yaml"));
  const printed = async (script) => (await start(script)).outputs[0].text;
  assert.match(
    await printed("k run new --image=x > /dev/null; k get po new -w"),
    /^NAME .*\n(new +0\/1 +(Pending|ContainerCreating) .*\n)+new +1\/1 +Running .*$/,
  );
  assert.match(
    await printed("k set image deploy/api main=api:2 > /dev/null; k rollout status deploy/api"),
    /1 out of 2 new replicas have been updated...\n[^]*successfully rolled out$/,
  );
  assert.equal(store.state.position.beat, store.run.lastBeat);
});

test("a stuck rollout and a wait that times out change nothing, and sleep lets time pass", async () => {
  const { run, store } = await openSession(read("running.yaml"));
  await run("k set resources deploy/api --requests=cpu=30");
  const before = store.scenario;
  assert.match((await run("k rollout status deploy/api")).notes, /The rollout is stuck/);
  assert.equal((await run("k wait --for=condition=Ready pod/big --timeout=1h")).status, 1);
  assert.equal((await run("k delete pod web --dry-run=server")).status, 0);
  assert.equal(store.scenario, before);
  assert.match((await run("sleep 20m; k get po big")).printed, / 20m$/);
});

test("a wait lets time pass when that meets its condition", async () => {
  const { run } = await openSession(read("running.yaml"), { clusterWait: "0s" });
  assert.doesNotMatch((await run("k get po web")).printed, /Running/);
  assert.equal(
    (await run("k wait --for=condition=Ready pod/web")).printed,
    "pod/web condition met",
  );
  assert.match((await run("k get po web")).printed, /Running/);
});

test("every description of explain is of a field that exists", async () => {
  const { DESCRIPTIONS } = await import("../../web/src/model/kubectl/explain/descriptions.ts");
  const { types } = JSON.parse(read("../../web/src/model/kubectl/explain/fields.json"));
  const described = Object.entries(DESCRIPTIONS).flatMap(([type, fields]) =>
    Object.keys(fields).map((field) => [type, field]),
  );
  assert.deepEqual(
    described.filter(([type, field]) => !(field === "_" ? types[type] : types[type]?.[field])),
    [],
  );
  const { run } = await openSession(read("running.yaml"));
  const { printed } = await run("k explain deploy.spec.template.spec.tolerations");
  assert.match(printed, /^ {2}tolerationSeconds\t<integer>\n {4}For NoExecute: how long/m);
});
