// The list of kept fields has all that the engine reads, and only what Kubernetes has.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { explain, runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import {
  entryOf,
  isFieldName,
  typeNamed,
  typeOfKind,
} from "../../web/src/input/privacy/kept-fields.ts";
import { newEngine } from "../support/engines.mjs";
import { filesUnder } from "../support/files.mjs";
import { API, dumped, EVERY_KIND, planted } from "./planting.mjs";

const sourceOf = (folders) =>
  folders
    .flatMap((folder) => filesUnder(folder, /\.(cpp|h)$/))
    .map((file) => readFileSync(fromRoot(file), "utf8"))
    .join("\n");
const engine = newEngine();
const unfiltered = (scenario) => engine.request("report", { scenario, trace: false });

/** Apart from the sample of every kind, since only some releases serve these, and behind gates. */
const GANG_KINDS = ["PodGroup", "Workload"].map((kind) => ({
  apiVersion: "scheduling.k8s.io/v1alpha2",
  kind,
}));

test("the engine reads no field of any kind that the list lacks", async () => {
  // No reader takes this for text, a number, a flag, a map or a list of any of those.
  const POISON = [[0.5]];
  for (const form of [(object) => object, dumped]) {
    const given = EVERY_KIND.cluster.map(form);
    const { pods } = await unfiltered({ ...EVERY_KIND, cluster: given });
    const poison = (shape, path, entry) => (entry ? undefined : POISON);
    const cluster = given.map((object) => planted(object, poison));
    const report = await unfiltered({ ...EVERY_KIND, cluster }).catch(({ message, path }) =>
      assert.fail(`add ${cluster[path[1]].kind}.${path.slice(2).join(".")}: ${message}`),
    );
    assert.deepEqual(Object.values(report.pods), Object.values(pods));
  }
});

test("every field of the API that the core's source looks up is on the list", () => {
  const ofApi = new Set(Object.values(API.types).flatMap(Object.keys));
  const source = sourceOf(
    ["manifest", "admission", "apiserver", "release", "diagnose"].map((f) => `core/${f}`),
  );
  const paths = source.matchAll(/(?:json_at|text_at)\([^{;]*\{([^}]*)\}/g);
  const words = [...paths].flatMap(([, path]) => [...path.matchAll(/"(\w+)"/g)].map(([, w]) => w));
  assert.ok(words.length > 30);
  assert.deepEqual(
    words.filter((word) => ofApi.has(word) && !isFieldName(word)),
    [],
  );
});

test("every annotation that the core names is on the list", () => {
  const source = sourceOf(["core"]);
  const uses = source.matchAll(
    /annotation(?:\(|s"?\]?\[|s", )\s*(?:"([^"]+\.[^"]+)"|(k[A-Z]\w+))/g,
  );
  const names = [...uses].map(
    ([, literal, constant]) => literal ?? new RegExp(`${constant} =\\s+"([^"]+)"`).exec(source)[1],
  );
  assert.ok(names.length > 10);
  assert.deepEqual(
    names.filter((name) => !entryOf(typeNamed("Annotations"), name)),
    [],
  );
});

test("every kind that the engine decodes is on the list, and in the sample", () => {
  const kinds = [...sourceOf(["core/apiserver"]).matchAll(/rules_of<([A-Z]\w+)>/g)];
  assert.ok(kinds.length > 20);
  const sample = [...EVERY_KIND.cluster, ...GANG_KINDS];
  for (const [, name] of kinds) {
    const wanted = name === "GroupWorkload" ? "workload" : name.toLowerCase();
    const object = sample.find(({ kind }) => kind.toLowerCase() === wanted);
    assert.ok(object && typeOfKind(object.kind, object.apiVersion), name);
  }
});

test("what is dropped changes no decision and no warning", async () => {
  for (const cluster of [EVERY_KIND.cluster, EVERY_KIND.cluster.map(dumped)]) {
    const scenario = { ...EVERY_KIND, cluster };
    const [whole, kept] = [
      await unfiltered(scenario),
      await runScenario(scenario, { trace: false }),
    ];
    assert.deepEqual(Object.values(kept.pods), Object.values(whole.pods));
    assert.deepEqual(kept.warnings, whole.warnings);
  }
});

test("a typo is reported, and a newer cluster's field is named, without their values", async () => {
  const pod = (name, more) => ({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name },
    spec: { nodeName: "a", containers: [{ name: "app", image: "app" }], ...more },
  });
  await assert.rejects(runScenario(pod("web", { nodeSelecter: { disk: "ssd" } })), {
    message: /unknown field "nodeSelecter"\. Did you mean "nodeSelector"/,
  });
  const pods = ["a", "b", "c"].map((name) => pod(name, { newerField: { name } }));
  const node = EVERY_KIND.cluster.find(({ kind }) => kind === "Node");
  const { warnings } = await explain([node, pod("plain"), ...pods].map(dumped));
  assert.match(warnings.join("\n"), /^Pod default\/a.*spec\.newerField: this field is not known/m);
});
