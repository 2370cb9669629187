// What must keep working, though the values that it turns on are gone.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { readKeptFields } from "../../web/src/input/read-any-size.ts";
import { keepListed } from "../../web/src/input/privacy/filter-work.ts";
import { keepSecretKeyIn } from "../../web/src/input/privacy/stand-ins.ts";
import { manifestsFile } from "../../web/src/model/sharing/exports.ts";
import { explainAndReplay } from "../diagnosis/clusters.mjs";
import { openSession } from "../kubectl/session.mjs";
import { act, example, played } from "../support/store.mjs";
import { dumped, EVERY_KIND } from "./planting.mjs";

const sample = (kind, name) =>
  EVERY_KIND.cluster.find((one) => one.kind === kind && (!name || one.metadata.name === name));
const NODE = sample("Node");

function deployment(container, spec, annotations) {
  const containers = [{ name: "app", image: "app", ...container }];
  const labels = { app: "web" };
  const template = { metadata: { labels, annotations }, spec: { containers, ...spec } };
  return {
    ...{ apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "web" } },
    spec: { selector: { matchLabels: labels }, template },
  };
}

const VERSIONS = {
  "an env value": (value) => deployment({ env: [{ name: "A", value }] }),
  "an env name": (name) => deployment({ env: [{ name, value: "x" }] }),
  "a command": (word) => deployment({ command: ["serve", word] }),
  "an annotation": (value) => deployment({}, {}, { "checksum/config": value }),
  "a secret's name": (secretName) =>
    deployment({}, { volumes: [{ name: "key", secret: { secretName } }] }),
  "a number": (word) => deployment({ securityContext: { runAsUser: word.length } }),
};

const setsIn = async (store) => (await store.query("objects", { kind: "ReplicaSet" })).length;

/** Gives the page the storage of this browser, as loading it does. */
function load(browser) {
  keepSecretKeyIn(() => ({
    getItem: (key) => browser.get(key),
    setItem: (key, value) => browser.set(key, value),
  }));
}

for (const [what, version] of Object.entries(VERSIONS)) {
  test(`${what} starts a rollout only if it changes, also after a reload`, async () => {
    const browser = new Map();
    load(browser);
    const first = await played({
      ...example("cordon"),
      cluster: [NODE, version("old")],
      steps: [],
    });
    const saved = JSON.stringify(first.state.branches);
    for (const key of browser.values()) assert.ok(!saved.includes(key));

    // Another browser has other stand-ins, so a guess cannot be tried against a link.
    load(new Map([...browser.keys()].map((name) => [name, `other than for ${what}`])));
    const [elsewhere] = keepListed([{ cluster: [version("old")] }]).clean[0].cluster;
    assert.notDeepEqual(elsewhere, first.scenario.cluster[1]);

    load(browser);
    const store = await played({ branches: JSON.parse(saved), branch: 0 });
    await act(store, "Again", { apply: version("old") });
    assert.equal(await setsIn(store), 1);
    await act(store, "Change", { apply: version("newer") });
    assert.equal(await setsIn(store), 2);

    for (const [next, rolls] of [
      ["old", false],
      ["newer", true],
    ]) {
      const scenario = { cluster: [NODE, version("old")], steps: [{ apply: version(next) }] };
      const { trace } = await runScenario(JSON.stringify(scenario));
      assert.equal(
        trace.some(({ type, step }) => type === "attempt" && step === 1),
        rolls,
      );
    }
  });
}

test("a manifest is the same template as its dump, which has the defaults", async () => {
  const template = (usual) => {
    const only = (fields) => (usual ? fields : {});
    const fieldRef = { fieldPath: "metadata.name", ...only({ apiVersion: "v1" }) };
    return deployment(
      {
        env: [{ name: "A", valueFrom: { fieldRef } }],
        readinessProbe: {
          httpGet: { path: "/", port: 80, ...only({ scheme: "HTTP" }) },
          ...only({ timeoutSeconds: 1, periodSeconds: 10 }),
        },
        ...only({ terminationMessagePath: "/dev/termination-log" }),
      },
      {
        volumes: [{ name: "key", secret: { secretName: "key", ...only({ defaultMode: 420 }) } }],
        ...only({ securityContext: {}, dnsPolicy: "ClusterFirst" }),
      },
    );
  };
  const scenario = { cluster: [NODE, dumped(template(true))], steps: [{ apply: template(false) }] };
  const { trace } = await runScenario(scenario);
  assert.ok(!trace.some(({ type, step }) => type === "attempt" && step === 1));
});

test("an immutable field that is not kept still cannot change", async () => {
  const pod = (value) => ({
    ...{ apiVersion: "v1", kind: "Pod", metadata: { name: "web" } },
    spec: { nodeName: "a", containers: [{ name: "app", image: "app", args: [value] }] },
  });
  const volume = (path) => {
    const { spec, ...rest } = sample("PersistentVolume", "spare");
    return { ...rest, spec: { ...spec, local: { path: `/${path}` } } };
  };
  const storageClass = (type) => ({ ...sample("StorageClass"), parameters: { type } });
  for (const version of [pod, volume, storageClass]) {
    for (const form of [(object) => object, dumped]) {
      const run = (next) =>
        runScenario(
          JSON.stringify({
            cluster: [NODE, form(version("old"))],
            steps: [{ apply: form(version(next)) }],
          }),
        );
      await run("old");
      await assert.rejects(run("new"), /immutable|may not change/);
    }
  }
});

test("a fix replays against the whole input, though it was found without some of it", async () => {
  const { pods } = await explainAndReplay(EVERY_KIND.cluster.filter(({ kind }) => kind !== "Pod"));
  assert.ok(Object.values(pods).some(({ fixes }) => fixes.length > 0));
});

test("a number where text must be is still refused", async () => {
  const metadata = { name: "a", annotations: { port: 8080 } };
  for (const object of [
    { ...NODE, metadata },
    { ...sample("StorageClass"), parameters: { n: 1 } },
  ])
    await assert.rejects(runScenario(object), /put it in quotes\), but found a number/);
});

test("kubectl patches an env variable by its name, and knows an annotation again", async () => {
  const cluster = [NODE, VERSIONS["an env value"]("old")];
  const { run, store } = await openSession(JSON.stringify(cluster), {});
  const patch = (value) => {
    const containers = [{ name: "app", env: [{ name: "A", value }] }];
    return run(
      `kubectl patch deploy web -p '${JSON.stringify({ spec: { template: { spec: { containers } } } })}'`,
    );
  };
  assert.match((await patch("old")).printed, /no change/);
  await patch("new");
  await store.seek({ beat: Infinity });
  const [{ spec }] = await store.query("objects", { kind: "Deployment" });
  assert.equal(spec.template.spec.containers[0].env.length, 1);

  await run("kubectl annotate node a owner=one");
  assert.equal((await run("kubectl annotate node a owner=two")).failed, true);
  await run("kubectl annotate node a owner-");
  assert.equal((await run("kubectl annotate node a owner=two")).failed, false);
});

test("kubectl drain sees the emptyDir of a dumped pod", async () => {
  const { scenario } = await readKeptFields([
    { content: [NODE, sample("Pod", "hog")].map(dumped) },
  ]);
  const { run } = await openSession(JSON.stringify(scenario), {});
  assert.match((await run("kubectl drain a --force")).printed, /--delete-emptydir-data/);
});

test("a downloaded manifest says what it has lost", async () => {
  const cluster = [NODE, VERSIONS["an env value"]("old"), sample("PriorityClass")];
  const text = await manifestsFile(await played({ ...example("cordon"), cluster, steps: [] }));
  const [, web, priority] = text.split("---\n");
  assert.match(web, /^# INCOMPLETE.*\n# +spec\.template\.spec\.containers\[0\]\.env$/m);
  assert.doesNotMatch(priority, /#/);
});

test("the examples lose nothing, and are not copied", () => {
  for (const file of readdirSync(fromRoot("examples")).filter((name) => name.endsWith(".yaml"))) {
    const scenario = example(file.replace(".yaml", ""));
    assert.equal(keepListed([scenario]).clean[0], scenario, file);
  }
});
