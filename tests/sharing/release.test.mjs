// The fixtures were stored when every scenario that named no release was played on 1.34.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { manifestsFile, scenarioFile } from "../../web/src/model/sharing/exports.ts";
import { linkTo } from "../../web/src/model/sharing/link-to.ts";
import { decodeLink } from "../../web/src/model/sharing/link.ts";
import { parseWork } from "../../web/src/model/sharing/work-format.ts";
import { node, pod } from "../releases/objects.mjs";
import { scenarioIn } from "../support/store.mjs";
import { MemoryStorage, openTab } from "../support/tab.mjs";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8").trim();

test("stored plain manifests and dumps keep their results", async () => {
  const saved = (name) => new MemoryStorage([["schedscope.work.old", fixture(name)]]);
  for (const { store, autosave } of [
    await openTab(saved("saved-work-1-plain.json")),
    await openTab(saved("saved-work-1-dump.json")),
    await openTab(new MemoryStorage(), { hash: fixture("link-1-dump.txt") }),
  ]) {
    const { pods } = await store.run.view(store.run.frameCount - 1);
    assert.deepEqual(
      [store.run.release.name, pods.map(({ node }) => node).join(""), autosave.warnings],
      ["1.34", "aebd", []],
    );
  }
});

test("pods of work that is older than readiness gates do not wait for theirs", async () => {
  const web = pod("web");
  web.spec.readinessGates = [{ conditionType: "example.com/ready" }];
  const scenario = {
    apiVersion: "schedscope/v1",
    kind: "Scenario",
    cluster: [node("a")],
    steps: [{ apply: web }],
  };
  const readyIn = async (version) => {
    const stored = JSON.stringify({ version, branch: 0, branches: [{ name: "A", scenario }] });
    const { summary } = await runScenario(parseWork(stored, {}).branches[0].scenario);
    return summary.series.at(-1).ready;
  };
  assert.deepEqual([await readyIn(2), await readyIn(3)], [1, 0]);
});

test("all that is written of new work names its release", async () => {
  for (const [kubelet, release] of [
    [undefined, "1.36"],
    ["v1.33.4", "1.33"],
  ]) {
    const local = new MemoryStorage();
    const tab = await openTab(local);
    await tab.store.open(scenarioIn([node("a", { kubelet }), pod("web")]), "Load YAML");
    await tab.store.seek({ beat: Infinity });
    await tab.do("One");
    await tab.store.seek({ beat: 1 });
    await tab.do("Another branch");
    const [saved] = [...local.values()]
      .filter((text) => text.includes("branches"))
      .map((text) => JSON.parse(text));
    const linked = await decodeLink(await linkTo(tab.store));
    const written = [...saved.branches, ...linked.branches].map(({ scenario }) => scenario);
    written.push(scenarioIn(await scenarioFile(tab.store)));
    assert.deepEqual(
      written.map(({ kubernetes, newestByDefault }) => [kubernetes, newestByDefault]),
      Array(5).fill([release, undefined]),
    );
    assert.ok((await manifestsFile(tab.store)).startsWith(`# Played on Kubernetes ${release}.\n`));
    assert.equal((await tab.reload()).store.run.release.name, release);
  }
});
