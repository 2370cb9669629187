// What the recorded session cannot show: controllers, time, and the page around the commands.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Values } from "../../web/src/model/actions/form.ts";
import { describeStep } from "../../web/src/model/actions/commands.ts";
import { menuFor } from "../../web/src/model/actions/menus.ts";
import { creationForm } from "../../web/src/model/actions/creation.ts";
import { COMMANDS } from "../../web/src/model/kubectl/catalogue.ts";
import { complete, sharedStart } from "../../web/src/model/kubectl/shell/complete.ts";
import { parseWork } from "../../web/src/model/sharing/work-format.ts";
import { openSession } from "./session.mjs";

const node = (name, spec = {}) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name, labels: { disk: "ssd" } },
  spec,
  status: { capacity: { cpu: "4", memory: "8Gi", pods: "10" } },
});
const containers = [{ name: "main", image: "x", resources: { requests: { cpu: "1" } } }];
const pod = (name, spec = {}, metadata = {}) => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name, ...metadata },
  spec: { containers, ...spec },
});
const workload = (kind, name, spec = {}) => ({
  apiVersion: "apps/v1",
  kind,
  metadata: { name },
  spec: {
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: { app: name } }, spec: { containers, ...spec } },
  },
});
const applying = (...objects) =>
  `kubectl apply -f - <<'EOF'\n${objects.map((one) => JSON.stringify(one)).join("\n---\n")}\nEOF`;

test("every command that a menu or form shows has the effect of its steps", async () => {
  const { store, player, run, settle } = await openSession([
    node("a"),
    node("b", { taints: [{ key: "old", effect: "NoSchedule" }], unschedulable: true }),
    pod("web", {}, { namespace: "shop", labels: { tier: "front" } }),
    pod("held", { schedulingGates: [{ name: "example.com/quota" }] }),
    workload("Deployment", "api"),
  ]);
  const { view } = store.state.viewModel;
  const subjects = [
    ...view.nodes.map(({ name }) => ({ kind: "Node", key: name })),
    ...view.pods.map(({ key }) => ({ kind: "Pod", key })),
  ];
  const items = (await Promise.all(subjects.map((subject) => menuFor(store, subject)))).flat();
  for (const what of ["Node", "Pod", "Workload"])
    items.push({ form: await creationForm(store, what) });
  const filledIn = (form) => {
    const values = new Values(form);
    const texts = { labels: "x=y", cpu: "3", "cpu-0": "2", replicas: "2", priority: "7" };
    for (const name in texts) if (name in values.texts) values.texts[name] = texts[name];
    if (values.lists.taints) values.lists.taints = [{ key: "k", value: "v", effect: "NoExecute" }];
    return form.action(values);
  };
  const outcome = async () => {
    settle();
    const objects = await store.query("objects", {});
    await store.undo();
    return objects;
  };
  const actions = items.map(({ action, form }) => action ?? filledIn(form));
  const shown = actions.filter(({ command }) => command);
  assert.ok(shown.length > 25);
  for (const action of shown) {
    await player.act(action);
    const expected = await outcome();
    const { failed, printed } = await run(action.command);
    assert.equal(failed, false, `${action.command}\n${printed}`);
    assert.deepEqual(await outcome(), expected, action.command);
  }
});

test("a Deployment is made, scaled, resized and restarted", async () => {
  const { run } = await openSession([node("a")]);
  const pods = async () => (await run("k get po -o name")).printed.split("\n");
  await run("kubectl create deploy web --image=nginx -r 2; kubectl scale deploy/web --replicas=3");
  assert.match((await run("k get deploy web")).printed, /^web +3\/3 +3 +3 /m);
  for (const command of ["set resources deploy web --requests cpu=1", "rollout restart deploy"]) {
    const before = await pods();
    await run(`k ${command}`);
    const after = await pods();
    assert.deepEqual([after.length, after.filter((name) => before.includes(name))], [3, []]);
  }
  assert.match((await run("k get po")).printed, /^web-\S+ +1\/1 +Running +0 /m);
  assert.match((await run("k describe no a")).printed, /^ {2}cpu +3 \(75%\) +0 \(0%\)$/m);
  assert.match((await run("k describe po web")).printed, /^Controlled By: +ReplicaSet\/web-/m);
  assert.match((await run("k describe deploy")).printed, /^NewReplicaSet: +web-\S+ \(3\/3 /m);
  assert.equal((await run("k delete all --all")).failed, false);
  assert.equal((await run("k get all")).printed, "No resources found in default namespace.");
});

test("a drain needs its flags, and a budget holds it up", async () => {
  const budget = {
    apiVersion: "policy/v1",
    kind: "PodDisruptionBudget",
    metadata: { name: "keep" },
    spec: { minAvailable: 1, selector: { matchLabels: { app: "db" } } },
  };
  const { run } = await openSession([
    node("a"),
    workload("DaemonSet", "logs"),
    workload("StatefulSet", "db", { volumes: [{ name: "tmp", emptyDir: {} }] }),
    budget,
  ]);
  const refusal = await run("k drain a");
  assert.match(refusal.printed, /use --ignore-daemonsets to ignore\): default\/logs-/);
  assert.match(refusal.printed, /use --delete-emptydir-data to override\): default\/db-0/);
  const drain = "k drain a --ignore-daemonsets --delete-emptydir-data";
  const held = await run(drain);
  assert.match(held.printed, /"db-0" -n "default" .* violate the pod's disruption budget.$/);
  await run("k uncordon a; k delete pdb keep");
  assert.match((await run(drain)).printed, /default\/db-0\npod\/db-0 evicted\nnode\/a drained$/);
  assert.match((await run("k get po")).printed, /^db-0 +0\/1 +Pending .*\nlogs-\S+ +1\/1 /m);
});

test("apply removes what the last apply set, and nothing else", async () => {
  const { run, store } = await openSession([node("a")]);
  const web = (spec) => applying(workload("Deployment", "web", spec));
  await run(web({ nodeSelector: { disk: "ssd" } }));
  await run("k scale deploy web --replicas=2");
  await run(web({ schedulerName: "default-scheduler" }));
  assert.equal((await run(web({}))).printed, "deployment.apps/web configured");
  assert.equal((await run(web({}))).printed, "deployment.apps/web unchanged");
  const [{ spec }] = await store.query("objects", { kind: "Deployment" });
  assert.deepEqual([spec.replicas, spec.template.spec], [2, { containers }]);
  const again = await run("k get deploy,pods,nodes -o yaml | k apply -f -");
  assert.match(again.printed, /^(\S+ unchanged\n?){4}$/);
  const secretive = web({ containers: [{ ...containers[0], env: [{ name: "A", value: "b" }] }] });
  await run(secretive);
  assert.equal((await run(secretive)).printed, "deployment.apps/web unchanged");
});

test("a refused command changes nothing, and says why", async () => {
  const { run, store } = await openSession([node("a"), pod("web")]);
  const before = store.scenario;
  for (const [command, reason] of [
    [applying(pod("fine"), pod("bad", { nodeSelector: 1 })), /Pod "bad" is invalid: spec.nodeSel/],
    [applying(pod("web", { nodeSelector: { a: "b" } })), /pod updates may not change fields/],
    [applying({ metadata: { name: "x" } }), /kind/],
    ["k apply -f - <<EOF\na: [\nEOF", /^error: error parsing STDIN: line \d/],
    ["k apply -f pod.yaml", /the path "pod.yaml" does not exist/],
    ["k apply -f https://example.com/pod.yaml", /reading a URL is not supported/],
    ["k label pod web nope x=1", /pods "nope" not found/],
    ["k patch pod web -p 3", /must be an object/],
    ["k patch pod web -p '&a [*a]'", /unable to parse/],
    ["k patch pod web --type=json -p '[{op: remove, path: /x/y}]'", /missing path/],
    ["k patch pod web -p '{metadata: {name: other}}'", /immutable/],
    ["k set resources pod/web --limits cpu=9", /pod updates may not change fields/],
    ["k get pods -l 'a b'", /unable to parse requirement/],
    ["k get pods -o go-template={{.x}}", /not supported/],
    ["k get roles", /"roles" is not supported/],
    ["k delete ns default", /this namespace may not be deleted/],
    ["k logs web", /^kubectl logs: no containers run here/],
    ["k get po web -o yaml | sed s/main/Main/ | k replace --force -f -", /"Main" is not/],
    ["k get constructor", /doesn't have a resource type/],
    ["k get pod nope && k cordon a", /not found$/],
  ]) {
    const { failed, printed } = await run(command);
    assert.match(printed, reason, command);
    assert.deepEqual([failed, store.scenario === before], [true, true], command);
  }
});

test("a change waits for the last one to play out, and branches in the past", async () => {
  const { start, run, store, player } = await openSession([node("a"), pod("web")]);
  await start("k delete pod web");
  assert.equal((await run("k run web --image=x")).printed, "pod/web created");
  assert.equal(store.state.branches.length, 1);
  assert.equal((await run("k describe pod web | grep Successfully")).printed.split("\n").length, 1);
  player.seek(store.run.endOfStep(0));
  await run("k cordon a");
  assert.equal(store.state.branches.length, 2);
});

test("ages count from a dump's own time", async () => {
  const dumped = (name, creationTimestamp) => pod(name, {}, { creationTimestamp, uid: name });
  const { run } = await openSession(
    [node("a"), dumped("new", "2031-05-09T00:00:00Z"), dumped("old", "2031-05-06T00:00:00Z")],
    { controllers: [] },
  );
  await run("k run made --image=x");
  assert.match((await run("k get po")).printed, /^made .* 0s\nnew .* 1s\nold .* 3d$/m);
  const sorted = await run("k get po -o name --sort-by=.metadata.creationTimestamp");
  assert.equal(sorted.printed, "pod/old\npod/new\npod/made");
});

test("every kind can be listed, and every command has help", async () => {
  const { run, cluster } = await openSession([node("a"), pod("web")]);
  const kinds = await cluster.kinds();
  assert.ok(kinds.length > 25);
  for (const { plural } of kinds) {
    assert.equal((await run(`k get ${plural} -A -o wide; k describe ${plural}`)).failed, false);
  }
  for (const { name } of COMMANDS) {
    assert.match((await run(`kubectl ${name} -h`)).printed, new RegExp(`^  kubectl ${name}`, "m"));
  }
});

test("completion knows commands, flags, kinds and the cluster's names", async () => {
  const { cluster, home, run } = await openSession([
    node("node-a"),
    node("node-b"),
    pod("web"),
    pod("cart", {}, { namespace: "shop" }),
  ]);
  await run("touch pod.yaml work/a.yaml; alias kg='kubectl get'");
  for (const [text, expected] of Object.entries({
    "vi p": ["pod.yaml"],
    "k apply -f ": ["pod.yaml", "work/"],
    "k apply --filename=work/": ["--filename=work/a.yaml"],
    "k get po >w": ["work/"],
    "kg po ": ["web"],
    "k run x $d": ["$do"],
    "grep --inv": ["--invert-match"],
    "k create svc n": ["nodeport"],
    "k config use-context ": ["schedscope"],
    "k explain po.spec.aff": ["po.spec.affinity."],
    "k explain deploy.spec.template.spec.tolerations.o": [
      "deploy.spec.template.spec.tolerations.operator",
    ],
    "k wait --for=c": ["--for=condition=", "--for=create"],
    ku: ["kubectl"],
    "kubectl d": ["delete", "describe", "drain"],
    "kubectl rollout r": ["restart", "resume"],
    "kubectl create d": ["deployment"],
    "k get no": ["nodegroups", "nodes"],
    "k get po ": ["web"],
    "k -n shop get -o wide po ": ["cart"],
    "k describe pod/": ["pod/web"],
    "k get pods -n s": ["shop"],
    "k get pods --out": ["--output="],
    "k get pods --output=y": ["--output=yaml"],
    "k get pods; k cordon node-a ": ["node-b"],
    "k scale s": ["statefulsets"],
  })) {
    assert.deepEqual((await complete(text, cluster, home)).candidates, expected, text);
  }
  assert.deepEqual([["node-a", "node-b"], ["web"], ["--output="]].map(sharedStart), [
    ...["node-", "web ", "--output="],
  ]);
});

test("list items that share a merge key all survive apply and patch", async () => {
  const { run } = await openSession([node("a")]);
  const ports = ["TCP", "UDP"].map((protocol) => ({ containerPort: 53, protocol }));
  const dns = workload("Deployment", "dns", { containers: [{ ...containers[0], ports }] });
  await run(applying(dns));
  assert.match((await run(applying(dns))).printed, /unchanged/);
  const spec = { containers: [{ name: "main", ports: [{ containerPort: 80 }] }] };
  await run(`kubectl patch deploy dns -p '${JSON.stringify({ spec: { template: { spec } } })}'`);
  const stored = JSON.parse((await run("kubectl get deploy dns -o json")).printed);
  assert.deepEqual(stored.spec.template.spec.containers[0].ports, [
    { containerPort: 80 },
    ...ports,
  ]);
});

test("--sort-by orders quantities by their amounts", async () => {
  const sized = (name, memory) => ({ ...node(name), status: { capacity: { memory } } });
  const { run } = await openSession([sized("a", "16Gi"), sized("b", "512Mi"), sized("c", "1G")]);
  const { printed } = await run("kubectl get nodes -o name --sort-by=.status.capacity.memory");
  assert.equal(printed.trim(), "node/b\nnode/c\nnode/a");
});

test("amounts are shown in their canonical spelling, and another spelling is no change", async () => {
  const written = [0.5, "1000m", "1.5Gi", "2048Mi", "1000M", "0", "0.5Ki", "1e3"];
  const names = ["cpu", ...written.slice(1).map((_, index) => `x.io/r${index}`)];
  const capacity = Object.fromEntries(names.map((name, index) => [name, written[index]]));
  const web = (cpu) =>
    workload("Deployment", "web", {
      containers: [{ ...containers[0], resources: { requests: { cpu } } }],
    });
  const { run } = await openSession([{ ...node("a"), status: { capacity } }, web(0.5)]);
  const { status } = JSON.parse((await run("k get node a -o json")).printed);
  assert.deepEqual(
    names.map((name) => status.capacity[name]),
    ["500m", "1", "1536Mi", "2Gi", "1G", "0", "512", "1k"],
  );
  for (const cpu of [0.5, "500m", "0.50"])
    assert.equal((await run(applying(web(cpu)))).printed, "deployment.apps/web unchanged");
});

test("a custom kind has the plural of its definition", async () => {
  const definition = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "mice.zoo.io" },
    spec: { group: "zoo.io", names: { kind: "Mouse", plural: "mice" } },
  };
  const mouse = { apiVersion: "zoo.io/v1", kind: "Mouse", metadata: { name: "a" } };
  const { run } = await openSession([definition, mouse]);
  assert.equal((await run("k get mice -o name")).printed, "mouse.zoo.io/a");
  assert.match((await run("k get mouse b")).printed, /mice\.zoo\.io "b" not found/);
});

test("apply knows its own patches by a mark, which work from before the mark gains", async () => {
  const web = (spec) => workload("Deployment", "web", spec);
  const merge = { spec: { template: { spec: { nodeSelector: { disk: "ssd" } } } } };
  const step = { patch: { kind: "Deployment", name: "web", merge }, note: "Apply web" };
  const scenario = { kind: "Scenario", steps: [step] };
  for (const [version, outcome] of [
    [2, "configured"],
    [3, "unchanged"],
  ]) {
    const stored = JSON.stringify({ version, branches: [{ name: "A", scenario }], branch: 0 });
    const { steps } = parseWork(stored).branches[0].scenario;
    const { run, settle } = await openSession([node("a"), web()], { steps });
    settle();
    assert.equal((await run(applying(web()))).printed, `deployment.apps/web ${outcome}`);
  }
});

test("a patch is read by the rules of a manifest", async () => {
  const { run, store } = await openSession([node("a"), pod("web")]);
  const merged = async (command) => {
    assert.equal((await run(command)).failed, false, command);
    return store.scenario.steps.at(-1).patch.merge.spec;
  };
  assert.deepEqual(await merged("k patch node a -p 'spec: {unschedulable: yes}'"), {
    unschedulable: true,
  });
  const deadline = (seconds) =>
    merged(`k patch pod web -p 'spec: {activeDeadlineSeconds: ${seconds}}'`);
  assert.deepEqual(await deadline("0755"), { activeDeadlineSeconds: 493 });
  const toleration =
    "{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 9223372036854775807}";
  const { tolerations } = await merged(
    `k patch pod web --type=json -p '[{op: add, path: /spec/tolerations/-, value: ${toleration}}]'`,
  );
  assert.deepEqual(tolerations.at(-1).tolerationSeconds, { $integer: "9223372036854775807" });
  assert.match(describeStep(store.scenario.steps.at(-1)).command, /Seconds":9223372036854775807/);
});

test("apply starts from the last manifest that was accepted", async () => {
  const refused = pod("web", { schedulerName: "other" }, { labels: { theirs: "x" } });
  const label = { kind: "Pod", name: "web", merge: { metadata: { labels: { theirs: "x" } } } };
  const steps = [{ patch: label }, { apply: refused, refused: true }];
  const { run, settle } = await openSession([node("a"), pod("web")], { steps });
  settle();
  assert.equal((await run(applying(pod("web")))).printed, "pod/web unchanged");
});

test("the command for a step that patches one container leaves the others", async () => {
  const two = pod("web", { containers: [...containers, { name: "log", image: "y" }] });
  const { run, store } = await openSession([node("a"), two]);
  for (const change of [{ image: "z" }, { resources: { requests: { cpu: "2" } } }]) {
    const merge = { spec: { containers: [{ name: "main", ...change }] } };
    const { command } = describeStep({ patch: { kind: "Pod", name: "web", merge } });
    assert.equal((await run(command)).printed, "pod/web patched");
  }
  const [{ spec }] = await store.query("objects", { kind: "Pod" });
  assert.deepEqual(
    spec.containers.map(({ image }) => image),
    ["z", "y"],
  );
  assert.equal(spec.containers[0].resources.requests.cpu, "2");
});

test("a quota shows its use, and the ReplicaSet that it refuses says so", async () => {
  const hard = { "requests.cpu": "500m", "limits.ephemeral-storage": "1024Mi", pods: "5" };
  const { run } = await openSession([
    node("a"),
    { apiVersion: "v1", kind: "ResourceQuota", metadata: { name: "team" }, spec: { hard } },
    workload("Deployment", "api"),
  ]);
  const printed = async (command) => (await run(command)).printed;
  assert.match(
    await printed("kubectl get quota"),
    /^NAME +REQUEST +LIMIT +AGE\nteam +pods: 0\/5, requests.cpu: 0\/500m +limits.ephemeral-storage: 0\/1Gi /,
  );
  assert.match(await printed("kubectl describe quota team"), /\nrequests.cpu +0 +500m\s*$/);
  const described = await printed("kubectl describe rs");
  assert.match(described, /ReplicaFailure +True +FailedCreate/);
  assert.match(
    described,
    /replicaset-controller +Error creating: pods "api-.*exceeded quota: team/,
  );
  assert.match(await printed("kubectl events"), /Warning +FailedCreate +ReplicaSet\/api-/);
  const { failed, printed: refusal } = await run("kubectl run lone --image=x");
  assert.ok(failed);
  assert.equal(
    refusal,
    'Error from server (Forbidden): pods "lone" is forbidden: failed quota: team: must specify requests.cpu for: lone',
  );
});
