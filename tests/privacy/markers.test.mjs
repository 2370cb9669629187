// A marker in every place that is not kept, of every kind, is in no output, message, link or store.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { dump } from "js-yaml";
import { explain, runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { describeRefusal } from "../../web/src/apps/cli/refusal.ts";
import { stylesFor } from "../../web/src/apps/cli/terminal.ts";
import { LONGEST_ORDINARY } from "../../web/src/input/documents.ts";
import { readKeptFields } from "../../web/src/input/read-any-size.ts";
import { keepListed } from "../../web/src/input/privacy/filter-work.ts";
import { typeOfKind } from "../../web/src/input/privacy/kept-fields.ts";
import { manifestsFile, scenarioFile } from "../../web/src/model/sharing/exports.ts";
import { linkTo } from "../../web/src/model/sharing/link-to.ts";
import { decodeLink } from "../../web/src/model/sharing/link.ts";
import { schedscope } from "../contract/schedscope.mjs";
import { openSession } from "../kubectl/session.mjs";
import { Random } from "../oracle/generate/random.mjs";
import { act, played } from "../support/store.mjs";
import { API, dumped, EVERY_KIND, marked, MARKER, planted } from "./planting.mjs";

const folder = mkdtempSync(join(tmpdir(), "schedscope-markers-"));
after(() => rmSync(folder, { recursive: true }));

function assertClean(what, output, marker = MARKER) {
  const text = typeof output === "string" ? output : JSON.stringify(output);
  assert.ok(text.length > 0, what);
  const at = text.search(marker);
  assert.equal(at < 0 ? "" : text.slice(Math.max(0, at - 120), at + 40), "", what);
}

/** These exist only as requests, and no cluster lists them. */
const NOT_STORED = /Review$|^(TokenRequest|Scale|Eviction)$/;
const otherKinds = API.kinds
  .filter(({ kind, apiVersion }) => !typeOfKind(kind, apiVersion) && !NOT_STORED.test(kind))
  .map(({ kind, apiVersion }, index) => ({
    apiVersion,
    kind,
    metadata: { name: `other-${index}` },
  }));

function annotated(object) {
  const annotations = { ...object.metadata.annotations, "marker.example.com/marker": "marker" };
  return { ...object, metadata: { ...object.metadata, annotations } };
}

const written = [...EVERY_KIND.cluster, ...otherKinds].map(annotated);
const everywhere = written.map((object) => planted(object, (shape) => marked(shape)));
const INPUTS = {
  dump: { ...EVERY_KIND, cluster: everywhere.map(dumped) },
  // Many fields rule each other out, so an object that is checked has only those of the sample.
  manifests: { ...EVERY_KIND, cluster: written },
  workloads: { ...EVERY_KIND, cluster: written.filter(({ kind }) => kind !== "Pod") },
};

test("the reader keeps no marker of any field, wherever the object stands", async () => {
  assert.ok(JSON.stringify(everywhere).match(/marker/g).length > 3000);
  const patch = ({ kind, ...merge }) => ({ patch: { kind, name: "any", merge } });
  for (const objects of [everywhere, everywhere.map(dumped)]) {
    const list = { apiVersion: "v1", kind: "List", items: objects };
    const steps = [{ apply: objects }, { apply: list }, ...objects.map(patch)];
    for (const scenario of [{ cluster: objects }, { cluster: [list], steps }]) {
      assertClean("the page", keepListed([scenario]).clean);
      // Wide indentation makes a text long enough for the streaming reader.
      const long = JSON.stringify(scenario, null, 2).replaceAll("\n", `\n${" ".repeat(200)}`);
      assert.ok(long.length > LONGEST_ORDINARY);
      for (const content of [scenario, JSON.stringify(scenario), long])
        assertClean("the library", (await readKeptFields([{ content }])).scenario);
    }
  }
});

for (const [name, scenario] of Object.entries(INPUTS)) {
  test(`[slow] ${name}: the library and the command line print no marker`, async () => {
    const diagnosis = await explain(scenario);
    const [pod] = Object.entries(diagnosis.pods).find(([, { fixes }]) => fixes.length > 0);
    assertClean("explain", diagnosis);
    assertClean("runScenario", await runScenario(scenario));
    const file = join(folder, `${name}.json`);
    writeFileSync(file, JSON.stringify(scenario));
    for (const [command, ...flags] of [
      ["run", "--verbose"],
      ["explain", "--verbose"],
      ["explain", "--markdown"],
      ["explain", "--hand-over", pod],
      ...(name === "dump" ? [["run", "--json"], ["explain", "--json"], ["render"]] : []),
    ]) {
      const { status, stdout, stderr } = schedscope([command, file, ...flags]);
      assert.equal(status, 0, stderr);
      assertClean(`${command} ${flags}`, stdout + stderr);
    }
  });

  test(`${name}: the page stores, shares and shows no marker`, async () => {
    const store = await played(scenario);
    const merge = { metadata: { annotations: { marker: "marker" } } };
    const secret = { apiVersion: "v1", kind: "Secret", metadata: { name: "new" } };
    await act(
      store,
      "Change",
      { patch: { kind: "Node", name: "a", merge } },
      { apply: { ...secret, stringData: { marker: "marker" } } },
    );
    assertClean("the branches, which are what is saved", store.state.branches);
    assertClean("the link", await decodeLink(await linkTo(store)));
    assertClean("the scenario file", await scenarioFile(store));
    assertClean("the manifests", await manifestsFile(store));
    assertClean("the objects", await store.query("objects", {}));
  });
}

test("kubectl in the page lets no marker into the store", async () => {
  const { run, store, home } = await openSession(JSON.stringify(INPUTS.manifests), {});
  const containers = [{ name: "app", env: [{ name: "MARKER", value: "another marker" }] }];
  const patch = JSON.stringify({ spec: { template: { spec: { containers } } } });
  const add = [{ op: "add", path: "/spec/template/spec/hostname", value: "marker" }];
  const deployment = written.find(({ kind }) => kind === "Deployment");
  for (const command of [
    "kubectl annotate node a marker=marker",
    "kubectl run solo --image=app --env=MARKER=marker -- marker",
    `kubectl patch deployment front -n shop -p '${patch}'`,
    `kubectl patch deployment front -n shop --type=json -p '${JSON.stringify(add)}'`,
    `kubectl apply -f - <<EOF\n${dump(deployment)}EOF`,
    "kubectl create cm settings --from-literal=marker=marker",
    "kubectl create cj nightly --image=app --schedule=marker -- marker",
    "kubectl set env deployment/front -n shop MORE_MARKER=marker",
    "kubectl get pod solo -o yaml | kubectl replace --force -f -",
    "KUBE_EDITOR='sed -i s/another/edited/' kubectl edit deployment front -n shop",
  ]) {
    const { printed, failed } = await run(command);
    assert.equal(failed, false, printed);
  }
  // Only the terminal's own draft has what was typed in it.
  home.clear();
  assertClean("descriptions", (await run("kubectl describe pods,nodes,deployments -A")).printed);
  assertClean("objects", (await run("kubectl get all,nodes,pv,sc,cm -A -o yaml")).printed);
  assertClean("the branches", store.state.branches);
});

/** All that the command line would say of the text. */
async function messagesAbout(text) {
  const file = { content: text };
  try {
    return { warnings: (await runScenario(text)).warnings };
  } catch (error) {
    assert.equal(error.name, "InputError", error.stack);
    return { refusal: describeRefusal(error, [file], stylesFor({})) };
  }
}

test("[slow] no message or excerpt about damaged text quotes a marker", async () => {
  const random = new Random("damage");
  const secret = annotated({ apiVersion: "v1", kind: "Secret", metadata: { name: "a" } });
  const objects = [
    { ...secret, stringData: { marker: "marker", key: "a marker\nmarker: marker\n" } },
    written.find(({ metadata, kind }) => kind === "Pod" && metadata.name === "web"),
  ];
  const texts = objects.flatMap((object) => [
    dump(object, { noRefs: true }),
    dump(object, { noRefs: true, flowLevel: 1 }),
    JSON.stringify(object),
  ]);
  let refusals = 0;
  for (let round = 0; round < 400; round++) {
    const text = random.pick(texts);
    // Just before a value. Elsewhere, damage can make a marker a kept value or a field's name.
    const { index } = random.pick([...text.matchAll(/(?<=: ?)"?\/?marker/gi)]);
    const damage = random.pick([
      ...["*", "!", "!x!", "!!int ", "&", "@", "%", "`", "|", ">", "- ", "? ", "\t", "\u0001"],
      ...['"\\q', "'", "{{ ", "7357000173570001735700017357 #", "73570001 #", "x: "],
    ]);
    const said = await messagesAbout(text.slice(0, index) + damage + text.slice(index));
    assertClean(`${damage} at ${text.slice(index - 20, index + 20)}`, said);
    if (said.refusal) refusals++;
  }
  assert.ok(refusals > 200, `only ${refusals} were refused`);
});

test("[slow] the cases give nothing private away", async () => {
  const cases = fromRoot("tests/cases/private");
  for (const name of readdirSync(cases)) {
    for (const [command, ...flags] of [
      ["run"],
      ["explain", "--json"],
      ...(name === "canaries.yaml"
        ? [
            ["explain", "--markdown"],
            ["explain", "--hand-over", "shop/web"],
          ]
        : []),
    ]) {
      const { stdout, stderr } = schedscope([command, join(cases, name), ...flags]);
      assertClean(`${command} ${name} ${flags}`, stdout + stderr, /canary|\d{12}|\.77\b/i);
    }
  }
  const { stderr } = schedscope(["run", join(cases, "env-in-error.json")]);
  assert.match(stderr, /\| .*"value":"•+".*"memory":"1GB"/);

  const { scenario } = await readKeptFields([
    { content: readFileSync(join(cases, "canaries.yaml")) },
  ]);
  // Scheduling reads a node's labels and images.
  assert.deepEqual(JSON.stringify(scenario).match(/canary\w*/gi), [
    "CANARYnodegroup",
    "CANARYnodeimage",
  ]);
});
