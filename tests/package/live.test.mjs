// `explain --live` with a real kubectl, on a real API server that is started on loopback.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { PACKAGE } from "../contract/schedscope.mjs";
import { LANES } from "../oracle/lanes.mjs";
import { ControlPlane } from "../oracle/real/control-plane.mjs";

const PLUGIN = fromRoot(PACKAGE.bin["kubectl-schedscope"]);
const SECRET = "hunter2";
const object = (kind, name, namespace, rest) => ({
  apiVersion: kind.includes("Role") ? "rbac.authorization.k8s.io/v1" : "v1",
  kind,
  metadata: { name, namespace },
  ...rest,
});
const pod = (namespace, name, cpu, spec) => {
  const env = [{ name: "TOKEN", value: SECRET }];
  const containers = [{ name, image: name, env, resources: { requests: { cpu } } }];
  return object("Pod", name, namespace, { spec: { containers, ...spec } });
};

function rights(user, resources, namespace) {
  const [kind, name] = [namespace ? "Role" : "ClusterRole", user];
  return [
    object(kind, name, namespace, { rules: [{ apiGroups: ["*"], resources, verbs: ["list"] }] }),
    object(`${kind}Binding`, name, namespace, {
      roleRef: { apiGroup: "rbac.authorization.k8s.io", kind, name },
      subjects: [{ kind: "User", name }],
    }),
  ];
}

const OBJECTS = [
  ...["shop", "data", "idle"].map((name) => object("Namespace", name)),
  object("Node", "alder", undefined, { status: { allocatable: { cpu: "2", pods: "10" } } }),
  pod("data", "hog", "1500m", { nodeName: "alder" }),
  pod("data", "report", "3"),
  pod("shop", "web", "1"),
  ...rights("no-nodes", ["pods", "namespaces"]),
  ...rights("tenant", ["nodes", "namespaces"]),
  ...rights("tenant", ["pods"], "shop"),
];
const AUDIT = { apiVersion: "audit.k8s.io/v1", kind: "Policy", rules: [{ level: "Metadata" }] };

let plane;

/** With only this control plane's kubeconfig, cache and kubectl. */
function run(program, args, options) {
  const env = { PATH: plane.bin, HOME: plane.dir, KUBECONFIG: join(plane.dir, "kubeconfig") };
  return spawnSync(program, args, {
    encoding: "utf8",
    ...options,
    env: { ...env, ...options?.env },
  });
}
const plugin = (args, options) => run(process.execPath, [PLUGIN, ...args], options);
const diagnose = (...args) => {
  const { stdout, stderr, status } = plugin(["--json", ...args]);
  assert.deepEqual([status, stderr], [0, ""]);
  assert.ok(!stdout.includes(SECRET));
  return JSON.parse(stdout);
};
const unfetched = ({ gaps }) => gaps.filter(({ topic }) => topic === "rights");

before(async () => {
  plane = await ControlPlane.start(LANES["1.34"].release, {
    files: { "audit.json": JSON.stringify(AUDIT) },
    flags: [
      "--authorization-mode=RBAC",
      "--audit-policy-file=audit.json",
      "--audit-log-path=audit.log",
    ],
  });
  for (const each of OBJECTS) await plane.api.create(each);
  const unschedulable = { type: "PodScheduled", status: "False", reason: "Unschedulable" };
  const status = { status: { conditions: [unschedulable] } };
  await plane.api.request(
    "PATCH",
    "/api/v1/namespaces/shop/pods/web/status",
    status,
    "application/merge-patch+json",
  );
  const config = JSON.parse(readFileSync(join(plane.dir, "kubeconfig")));
  config.contexts.push({ name: "a; b", context: { cluster: "c", user: "u", namespace: "shop" } });
  plane.write("with-shop", JSON.stringify(config));
});
after(() => plane?.stop());

test("the context's namespace picks the pods, and those of others still take room", () => {
  const found = diagnose("--kubeconfig", join(plane.dir, "with-shop"), "--context", "a; b");
  assert.deepEqual(Object.keys(found.pods), ["shop/web"]);
  assert.match(found.pods["shop/web"].message, /1 Insufficient cpu/);
  assert.deepEqual(unfetched(found), []);
  assert.deepEqual(found.warnings, [
    "1 pod of another namespace is Pending too. Use -A to diagnose it.",
  ]);
});

test("--fail-if-stuck fails for the chosen pods only", () => {
  // As installed: kubectl finds the plugin on the PATH.
  const folder = join(plane.dir, "plugins");
  mkdirSync(folder);
  symlinkSync(PLUGIN, join(folder, "kubectl-schedscope"));
  symlinkSync(process.execPath, join(folder, "node"));
  const env = { PATH: [plane.bin, folder].join(delimiter) };
  const all = run(join(plane.bin, "kubectl"), ["schedscope", "-A", "--fail-if-stuck"], { env });
  assert.deepEqual([all.status, all.stderr], [1, "error: Pending: data/report and shop/web\n"]);
  assert.match(all.stdout, /shop\/web: unschedulable/);
  assert.equal(plugin(["-n", "idle", "--fail-if-stuck"]).status, 0);
});

test("a kind that may not be listed is a named gap", () => {
  const found = diagnose("--as", "no-nodes", "-n", "shop", "--pod", "web");
  assert.equal(found.pods["shop/web"].status, "unjudged");
  assert.match(unfetched(found)[0].message, /^You may not list .*\bnodes\b/);
});

test("a pod is not said to fit where other namespaces cannot be seen", () => {
  const found = diagnose("--as", "tenant", "-n", "shop");
  assert.equal(found.pods["shop/web"].status, "unjudged");
  assert.match(unfetched(found)[1].message, /^You may list pods only in shop/);
  const refused = plugin(["--as", "tenant", "-n", "data"]);
  assert.deepEqual([refused.status, refused.stdout], [2, ""]);
  assert.match(refused.stderr, /may not list the pods of the namespace "data"/);
});

test("a missing kubectl or context is told", () => {
  const missing = plugin([], { env: { PATH: plane.dir } });
  assert.deepEqual([missing.status, /needs kubectl/.test(missing.stderr)], [2, true]);
  const unknown = plugin(["--context", "nowhere"]);
  assert.deepEqual([unknown.status, unknown.stdout], [2, ""]);
  assert.match(unknown.stderr, /nowhere[^]*kubectl could not read the cluster/);
});

test("all that was only reading, and of no Secret", () => {
  const requests = readFileSync(join(plane.dir, "audit.log"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ userAgent = "" }) => userAgent.startsWith("kubectl"));
  assert.deepEqual(new Set(requests.map(({ verb }) => verb)), new Set(["get", "list"]));
  const isPrivate = ({ requestURI }) =>
    /secrets|configmaps(?!.*cluster-autoscaler-status)/.test(requestURI);
  assert.deepEqual(requests.filter(isPrivate), []);
});
