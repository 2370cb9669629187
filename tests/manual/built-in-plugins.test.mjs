// Holds docs/built-in-plugins.md to the engine's profiles, and to the plugins' source.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { newEngine } from "../support/engines.mjs";
import { filesUnder } from "../support/files.mjs";

const read = (file) => readFileSync(fromRoot(file), "utf8");
const all = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const cells = (row) =>
  row
    .split("|")
    .slice(1, -1)
    .map((cell) => cell.trim());

const PAGE = read("docs/built-in-plugins.md");
const [OPENING, ...rest] = PAGE.split(/^### /m);
const SECTIONS = new Map(rest.map((section) => [section.split("\n")[0], section]));
const ROWS = rowsOf(OPENING, "Plugin").map(([link, points, weight, on]) => ({
  name: /\w+/.exec(link)[0],
  points,
  weight,
  on,
}));
const DESCRIBED = /describes Kubernetes (\d\.\d+)/.exec(OPENING)[1];

const engine = newEngine();
const { releases, newestRelease } = await engine.request("capabilities", {});

/** The rows of the table that has this first column. */
function rowsOf(text, heading) {
  const table = text.split("\n\n").find((block) => block.startsWith(`| ${heading} |`));
  return table?.trim().split("\n").slice(2).map(cells) ?? [];
}

async function profileOf(kubernetes, featureGates) {
  const scenario = { apiVersion: "schedscope/v1", kind: "Scenario", kubernetes, featureGates };
  return (await engine.request("load", { run: kubernetes, scenario })).profiles[0];
}

const GANG_GATES = {
  1.36: { GenericWorkload: true, GangScheduling: true },
  1.37: { GenericWorkload: true },
};
const pluginsOf = ({ points }) => new Set(Object.values(points).flat());
const holdsOn = (release, text) => release >= (/from (\d\.\d+)/.exec(text)?.[1] ?? "");

/** With the literals that the formatter has split joined again. */
const SOURCES = filesUnder("core", /\.(cpp|h)$/)
  .filter((file) => /^core\/(plugins|api)\//.test(file))
  .map((file) =>
    read(file)
      .replace(/"\s*\n\s*"/g, "")
      .replaceAll('\\"', '"'),
  );
const sourceOf = (plugin) => SOURCES.find((source) => source.includes(`Plugin("${plugin}"`));
const isInSource = (text) => SOURCES.some((source) => source.includes(text));

test("the reference has every built-in plugin, in order and with its weight", () => {
  assert.equal(DESCRIBED, newestRelease);
  const registry = read("core/release/plugin_registry.cpp");
  const registered = [...registry.matchAll(/\("([A-Z]\w+)"(?:[\w\s,]*,\s+(\d)\))?/g)];
  assert.deepEqual(
    ROWS.map(({ name, weight }) => [name, weight]),
    registered.map(([, name, weight = ""]) => [name, weight]),
  );
  assert.deepEqual(new Set(SECTIONS.keys()), new Set(ROWS.map(({ name }) => name)));
});

test("the reference has each plugin's extension points", async () => {
  const { points, weights } = await profileOf(DESCRIBED, GANG_GATES[DESCRIBED]);
  for (const row of ROWS) {
    const own = Object.keys(points)
      .filter((point) => points[point].includes(row.name) && !/^pre(Filter|Score)$/.test(point))
      .map((point) => point[0].toUpperCase() + point.slice(1));
    // A profile's view has no points of pod groups.
    if (own.length === 0)
      assert.ok(sourceOf(row.name).includes(`{Point::${row.points}}`), row.name);
    else assert.deepEqual([row.points, row.weight], [own.join(", "), `${weights[row.name] ?? ""}`]);
  }
});

for (const { name: release } of releases) {
  test(`the reference has the default plugins of ${release}, and their events`, async () => {
    const byDefault = ROWS.filter(({ on }) => on !== "no" && holdsOn(release, on));
    assert.deepEqual(
      new Set(byDefault.map(({ name }) => name)),
      pluginsOf(await profileOf(release)),
    );

    const profile = await profileOf(release, GANG_GATES[release]);
    const written = [...pluginsOf(profile)].flatMap((plugin) =>
      rowsOf(SECTIONS.get(plugin), "Event")
        .filter(([event]) => holdsOn(release, event))
        .flatMap(([event]) =>
          all(event, /`(\w+)`/g).map((action) => `${plugin}: ${event.split(" ")[0]} ${action}`),
        ),
    );
    // The page uses one spelling, and names the changes that give the others.
    const subscribed = profile.subscriptions
      .filter(({ implicit }) => !implicit)
      .flatMap(({ plugin, resource, actions }) =>
        actions.map(
          (action) =>
            `${plugin}: ${resource.replace(/.*\/|.+(?=Pod$)/, "")} ${action.replace(/Tolerations$/, "Toleration")}`,
        ),
      );
    assert.deepEqual(new Set(written), new Set(subscribed));
  });
}

const messagesOf = (section) => [
  ...rowsOf(section, "Rejects with").map(([message]) => message.slice(1, -1)),
  ...all(section, /^- `(.+)`$/gm),
];

test("each message in the reference is the engine's", () => {
  // A word in capitals stands for a name, and the engine adds a remark in brackets by itself.
  const parts = [...SECTIONS.values()]
    .flatMap(messagesOf)
    .flatMap((message) => message.split(/ ?"?\b[A-Z]{4,}\b"?|(?= \()/));
  assert.ok(parts.length > 30);
  assert.deepEqual(
    parts.filter((part) => !isInSource(part)),
    [],
  );
});

test("the reference has each rejection of a node that the engine can give", () => {
  const wordings = read("core/diagnose/messages/wordings.cpp");
  const given = [...wordings.matchAll(/\{Filter, "(.+?)", "(\w+)"/g)].filter(([, texts]) =>
    texts.split("|").some((text) => isInSource(`"${text}"`)),
  );
  assert.ok(given.length > 20);
  const missing = given.filter(
    ([, texts, plugin]) =>
      !messagesOf(SECTIONS.get(plugin)).some((message) => texts.split("|").includes(message)),
  );
  assert.deepEqual(
    missing.map(([, texts]) => texts),
    [],
  );
});

test("the reference names only real changes, and each that a plugin's own file reads", () => {
  const pairs = read("core/release/change_names.h").matchAll(/::(\w+),\s*"Change\.(\w+)"/g);
  const changeOf = new Map([...pairs].map(([, flag, change]) => [flag, change]));
  const changesIn = (text) =>
    all(/^\[Changes\].*?(\n\n|$(?!\n))/ms.exec(text)?.[0] ?? "", /`(\w+)`/g);
  const known = new Set(changeOf.values());
  for (const [plugin, section] of SECTIONS) {
    const named = [...changesIn(OPENING), ...changesIn(section)];
    const used = all(sourceOf(plugin), /behaviour(?:\(\))?\.(\w+)/g).map((flag) =>
      changeOf.get(flag),
    );
    assert.deepEqual(
      named.filter((change) => !known.has(change)),
      [],
      plugin,
    );
    assert.deepEqual(
      used.filter((change) => !named.includes(change)),
      [],
      plugin,
    );
  }
});

test("the reference dates each change as the table of changes does", () => {
  const dates = rowsOf(read("docs/releases.md"), "By default in").map(
    ([releases, name]) => `${name} (${releases.replace(/^(all|none)$/, "gate")})`,
  );
  const written = PAGE.split("\n\n")
    .filter((paragraph) => paragraph.startsWith("[Changes]"))
    .flatMap((paragraph) => all(paragraph, /(`\w+`(?: \(.+?\))?)/g));
  assert.ok(written.length > 40);
  assert.deepEqual(
    written.filter((change) => !dates.includes(change)),
    [],
  );
});
