// Output as kubectl really leaves it: appended, in a folder, with logs, or taken twice.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { dump } from "js-yaml";
import { explain } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { inputFilesAmong } from "../../web/src/input/folders.ts";
import { readInput } from "../../web/src/input/read.ts";
import { schedscope } from "../contract/schedscope.mjs";

/** `node`, `shop/pod`, and after an @ its resourceVersion. A pod that ends in ? has no node. */
function object(word) {
  const [, namespace, name, waits, resourceVersion] = /^(?:(.+)\/)?([\w-]+)(\?)?(?:@(\d+))?$/.exec(
    word,
  );
  const metadata = { name, namespace, uid: name, resourceVersion };
  if (!namespace) return { apiVersion: "v1", kind: "Node", metadata };
  const spec = { containers: [{ name: "app", image: "app" }], nodeName: waits ? undefined : "a" };
  return { apiVersion: "v1", kind: "Pod", metadata, spec };
}
const listOf = (items) => ({
  apiVersion: "v1",
  items,
  kind: "List",
  metadata: { resourceVersion: "" },
});
const list = (words) => listOf(words.split(" ").map(object));
const json = (value) => `${JSON.stringify(value, null, 4)}\n`;
const yaml = (value) => dump(JSON.parse(json(value)), { sortKeys: true, seqNoIndent: true });
const read = (...contents) =>
  readInput(contents.map((content, at) => ({ name: `file-${at}`, content })));
const names = (input) =>
  input.scenario.cluster
    .map(({ metadata }) => metadata.name)
    .sort()
    .join(" ");

test("the second of two appended Lists does not cancel the first", async () => {
  const { pods } = await explain(readFileSync(fromRoot("tests/cases/explain/appended-lists.yaml")));
  assert.match(pods["default/web"].message, /^0\/1 nodes are available: 1 Insufficient cpu/);
});

test("[slow] Lists and single objects are read whole, appended in any order and format", () => {
  const long = Array.from({ length: 2000 }, (_, at) => `big/p${at}`).join(" ");
  const parts = [list("a b"), object("shop/web"), list(long)];
  const windows = (value) => yaml(value).replaceAll("\n", "\r\n");
  for (const order of ["01", "10", "20", "121"]) {
    const values = [...order].map((at) => parts[at]);
    for (const [even, odd] of [
      [yaml, yaml],
      [json, json],
      [yaml, json],
      [json, yaml],
      [windows, windows],
    ]) {
      const input = read(values.map((value, at) => (at % 2 ? odd : even)(value)).join(""));
      assert.equal(
        names(input),
        names(read(...values.map((one) => structuredClone(one)))),
        `${order} ${even.name} ${odd.name}`,
      );
      assert.deepEqual(input.warnings, []);
    }
  }
});

test("an appended List that is cut anywhere is refused, or loses no object", () => {
  for (const write of [yaml, json]) {
    const [first, second] = [write(list("a b")), write(list("shop/web shop/db"))];
    const texts = [];
    for (let at = first.indexOf("name"); at < first.length; at += 3)
      texts.push(first.slice(0, at) + second);
    for (let at = 12; at < second.indexOf("db"); at += 3)
      texts.push(first + second.slice(0, at), first + second.slice(at));
    for (const text of texts) {
      let input;
      try {
        input = read(text);
      } catch (error) {
        assert.equal(error.name, "InputError");
        continue;
      }
      const whole = input.scenario.cluster.every(({ kind, metadata }) => kind && metadata);
      // What has no kind or name is for the engine to refuse.
      if (whole) assert.equal(names(input), "a b db web", text);
    }
  }
});

const MERGES = {
  "a pod that is gone": ["a shop/db shop/web?", "a shop/db", "a db"],
  "a node that is gone": ["a b shop/db", "a shop/db", "a db"],
  "a namespace that is now empty": ["a sys/dns shop/web?", "a sys/dns", "a dns"],
  "a pod that was replaced": ["shop/web-1?", "shop/web-2?", "web-2"],
  "the newer one first, by a changed object": [
    "a@9 shop/db@2",
    "a@1 shop/db@2 shop/web?@3",
    "a db",
  ],
  "the newer one first, by a deleted object": ["a@1 shop/new@7", "a@1 shop/old@3", "a new"],
  "other kinds": ["a b", "shop/web?", "a b web"],
  "other namespaces": ["a shop/web?", "a sys/dns", "a dns web"],
  "one namespace again": ["a sys/dns shop/db shop/web?", "shop/db", "a db dns"],
  "only the waiting pods again": ["a shop/db shop/web?", "shop/cart?", "a cart db"],
};

for (const [what, [first, second, left]] of Object.entries(MERGES)) {
  test(`two dumps: ${what}`, () => {
    const [one, other] = [list(first), list(second)];
    for (const contents of [[yaml(one), json(other)], [yaml(one) + yaml(other)], [[one, other]]])
      assert.equal(names(read(...contents)), left);
  });
}

test("two dumps: what is gone is named, and so is a file of which nothing is left", () => {
  const { warnings, replaced } = read(list("a shop/db shop/web?"), list("a shop/db"));
  assert.deepEqual(warnings, [
    "Pod shop/web: left out as gone, since the newer dump (file-1) does not have it",
  ]);
  assert.deepEqual(replaced, ["file-0"]);
});

test("two dumps: single objects, manifests, and the parts that selectors give all add up", () => {
  const whole = list("a shop/db shop/web?");
  const again = read(whole, yaml(object("shop/web")));
  assert.equal(names(again), "a db web");
  assert.equal(again.scenario.cluster.at(-1).spec.nodeName, "a");

  const written = { ...object("shop/cart"), metadata: { name: "cart", namespace: "shop" } };
  assert.equal(names(read(listOf([written]), whole)), "a cart db web");

  const made = (word, day) => {
    const { metadata, ...rest } = object(word);
    return listOf([
      { ...rest, metadata: { ...metadata, creationTimestamp: `2024-01-0${day}T00:00:00Z` } },
    ]);
  };
  assert.equal(names(read(made("shop/db", 2), made("shop/web", 1))), "db web");
});

// Real kubectl wrote these. Between `before` and `after`, the Pending pod default/web was deleted.
const clusterInfo = (name) => fromRoot("tests/input/fixtures/cluster-info", name);

test("the folder and the output of cluster-info dump are read, and their logs are not", () => {
  for (const [paths, waiting] of [
    [["before"], ["default/web"]],
    [["before-as-yaml.txt"], ["default/web"]],
    [["after.txt"], []],
    [["after.txt", "before"], []],
    [["before-as-yaml.txt", "after.txt"], []],
  ]) {
    const { status, stdout, stderr } = schedscope(["explain", "--json", ...paths.map(clusterInfo)]);
    assert.equal(status, 0, stderr);
    const { pods, warnings } = JSON.parse(stdout);
    assert.deepEqual(Object.keys(pods), waiting, paths.join());
    for (const { message } of Object.values(pods)) assert.match(message, /1 Insufficient cpu/);
    assert.doesNotMatch(warnings.join(), /twice|no objects/);
    assert.doesNotMatch(stdout, /CANARY/);
  }
  const text = readFileSync(clusterInfo("after.txt"), "utf8");
  assert.throws(() => read(text.slice(0, text.indexOf("==== END"))), /cut off/);
});

test("a folder's files come before its folders, without logs or hidden files", () => {
  const paths = ["b/nodes.json", "a/default/pods.json", "a/default/web/logs.txt", "a/nodes.json"];
  assert.deepEqual(inputFilesAmong([...paths, ".git/x.json", "a/.hidden.yaml"]), [
    "a/nodes.json",
    "a/default/pods.json",
    "b/nodes.json",
  ]);
});

const cwd = mkdtempSync(join(tmpdir(), "schedscope-folders-"));
after(() => rmSync(cwd, { recursive: true }));

const UNRENDERED = {
  "my app/kustomization.yaml": "resources:\n  - web.yaml\n",
  "my app/web.yaml": yaml(object("a")),
  "chart/Chart.yaml": "apiVersion: v2\nname: shop\nversion: 1.0.0\n",
  "chart/values.yaml": "replicaCount: 2\n",
  "chart/templates/web.yaml": "{{- if .Values.web }}\nkind: Pod\n{{- end }}\n",
  "prod/values-prod.yaml": "web: {size: large}\n",
  "notes/README.md": "",
};

test("a kustomization or a chart gets the command that renders it", () => {
  for (const [path, text] of Object.entries(UNRENDERED)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  for (const [path, message] of [
    ["my app", "`kubectl kustomize 'my app' > rendered.yaml`"],
    ["my app/kustomization.yaml", "`kubectl kustomize 'my app' > rendered.yaml`"],
    ["chart", "`helm template chart > rendered.yaml`"],
    ["prod", "`helm template CHART -f prod/values-prod.yaml > rendered.yaml`"],
    ["notes", "this folder has no .yaml, .yml or .json file"],
  ]) {
    const { status, stderr } = schedscope(["explain", path], { cwd });
    assert.ok(status === 2 && stderr.includes(message), stderr);
  }
  for (const [content, command] of [
    [UNRENDERED["my app/kustomization.yaml"], /kubectl kustomize \./],
    ["apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n", /kubectl kustomize \./],
    [UNRENDERED["chart/Chart.yaml"], /helm template \./],
    [UNRENDERED["chart/values.yaml"], /helm template CHART -f values\.yaml/],
  ])
    assert.throws(() => readInput([{ content }]), command);

  const flux = { apiVersion: "kustomize.toolkit.fluxcd.io/v1", kind: "Kustomization" };
  assert.equal(names(read({ ...flux, metadata: { name: "apps" } })), "apps");
});
