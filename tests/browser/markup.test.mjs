import { marked } from "marked";
import assert from "node:assert/strict";
import { test } from "node:test";
import { encodeLessonLink } from "../../web/src/model/lessons/link.ts";
import { schedscope } from "../contract/schedscope.mjs";
import { retype } from "../support/browser.mjs";
import { eventually, usePlayground, useSite } from "../support/playground.mjs";

const openPlayground = usePlayground();
const visit = useSite();

/** An element, an attribute, a link and an entity, wherever it is not kept as text. */
const name = (place) => `${place}"x-live="'><x-live>[a](x-live)&lt;`;
/** Prose can also hold slashes, and so end the element or the block that it is in. */
const prose = (place) =>
  `${name(place)}</text></title></script></style></textarea></pre><x-live>\n\n<x-live>`;
const LIVE = "x-live, [x-live], [href='x-live']";

/** An object with a uid is taken as it is, so its names need not be valid. */
const object = (kind, metadata, fields) => ({
  apiVersion: "v1",
  kind,
  metadata: {
    uid: metadata.name,
    annotations: { "schedscope.dev/by": prose("annotation") },
    ...metadata,
  },
  ...fields,
});
const node = (called, spec) =>
  object(
    "Node",
    {
      name: called,
      labels: { "topology.kubernetes.io/zone": name("zone"), [name("key")]: name("label") },
    },
    { spec, status: { allocatable: { cpu: "1", memory: "1Gi", pods: "9" } } },
  );
const pod = (called, spec) =>
  object(
    "Pod",
    {
      name: called,
      labels: { app: name("label") },
      ownerReferences: [
        { apiVersion: "v1", kind: "Thing", name: name("owner"), uid: "1", controller: true },
      ],
    },
    { spec: { containers: [{ name: name("container"), image: name("image") }], ...spec } },
  );

const CLUSTER = [
  node(name("node"), {}),
  node(name("tainted"), { taints: [{ key: "k", value: name("taint"), effect: "NoSchedule" }] }),
  pod(name("placed"), {}),
  pod(name("waiting"), { nodeSelector: { disk: name("selector") } }),
];
const SCENARIO = {
  apiVersion: "schedscope/v1",
  kind: "Scenario",
  title: prose("title"),
  description: prose("description"),
  cluster: CLUSTER,
  steps: [{ note: prose("note"), apply: node(name("added"), {}) }],
};
const TEXT = JSON.stringify(SCENARIO);

/** Waits until each place's markup is there as text, and checks that none has come alive. */
async function showsAsText(scope, ...places) {
  for (const place of places)
    await scope.getByText(name(place)).first().waitFor({ state: "attached" });
  assert.equal(await scope.locator(LIVE).count(), 0);
}

function printed(...args) {
  const { status, stdout, stderr } = schedscope(args, { input: TEXT });
  assert.equal(status, 0, stderr);
  return stdout;
}

async function blankPage(t) {
  const page = await visit(t, "docs/index.html");
  await page.goto("about:blank");
  return page;
}

test("the playground, its tabs and its dialogs", async (t) => {
  const reader = await openPlayground(t);
  const { page, panel, dialog } = reader;
  await reader.paste(TEXT, "Start a new cluster");
  await reader.seek(1);
  await showsAsText(page, "title", "description", "node", "zone", "placed", "waiting");
  await reader.toEnd();
  await reader.place("Unschedulable").locator("[data-pod]").click();
  await showsAsText(panel, "taint", "selector");
  for (const [tab, view, ...places] of [
    ["Why", "Every filter and score", "taint", "selector"],
    ["Why", "What wakes it", "added"],
    ["Why", "Why Pending?", "selector"],
    ["History", "This pod", "waiting"],
    ["History", "Whole run", "note"],
  ]) {
    await reader.view(tab, view);
    await showsAsText(panel, ...places);
  }
  await eventually(() => reader.tab("Object"), /annotation"x-live=.*<x-live>/);
  await reader.tool("kubectl");
  await panel
    .getByRole("textbox")
    .or(panel.getByRole("combobox"))
    .first()
    .fill("kubectl describe nodes");
  await page.keyboard.press("Enter");
  await showsAsText(panel, "key", "label", "annotation");
  for (const [button, place] of [
    ["Compare", "waiting"],
    ["Share", "title"],
  ]) {
    await reader.press(button);
    await showsAsText(dialog, place);
    await page.keyboard.press("Escape");
  }
  await reader.press("YAML");
  await dialog
    .getByRole("textbox")
    .fill(JSON.stringify({ ...CLUSTER[0], metadata: { name: "<x-live>" } }));
  await reader.press("Add to this cluster");
  await dialog.getByRole("alert").getByText("<x-live>").waitFor();
  await showsAsText(page);
});

test("the large-cluster view", async (t) => {
  const reader = await openPlayground(t);
  const { page, panel } = reader;
  const others = Array.from({ length: 500 }, (_, index) => node(`other-${index}`, {}));
  await reader.press("YAML");
  const buffer = Buffer.from(JSON.stringify({ ...SCENARIO, cluster: [...CLUSTER, ...others] }));
  await reader.dialog
    .locator("input[type=file]")
    .setInputFiles({ name: "a.json", mimeType: "", buffer });
  await reader.press("Start a new cluster");
  await page.getByText("Finished.").waitFor();
  await showsAsText(page, "title", "description", "note", "zone", "owner");
  await reader.place("Unschedulable").getByRole("button").click();
  await showsAsText(panel, "selector");
  await page.getByRole("searchbox").fill("<x-live>");
  await showsAsText(page.getByRole("region", { name: "Search and queues" }), "placed", "node");
  await page.getByRole("application").press("Home");
  await showsAsText(page.locator("sched-heat-map"), "added");
  await showsAsText(page);
});

test("Why Pending", async (t) => {
  const page = await visit(t, "why-pending.html");
  const buffer = Buffer.from(JSON.stringify(CLUSTER));
  await page.locator("input[type=file]").setInputFiles({ name: "a.json", mimeType: "", buffer });
  await showsAsText(page, "waiting", "selector", "taint");
});

test("the embed, on the front page and in the builder, and the builder's snippet", async (t) => {
  const front = await visit(t, "index.html");
  await front
    .locator("sched-scope")
    .first()
    .evaluate((scope, source) => void (scope.source = source), TEXT);
  await showsAsText(front, "node", "waiting");

  const page = await visit(t, "embed.html");
  await retype(page.locator("sched-code .cm-content"), TEXT);
  const scope = page.locator("sched-scope");
  await showsAsText(scope, "title", "node", "waiting");
  await page.getByRole("checkbox", { name: "Inspector" }).check();
  await scope.getByRole("tab", { name: "History" }).click();
  await scope.getByRole("button", { name: "Whole run" }).click();
  await page.getByRole("combobox", { name: "Starts" }).selectOption("end");
  await showsAsText(scope, "note", "added");
  const snippet = await page.getByLabel("Snippet", { exact: true }).inputValue();
  assert.match(snippet, /x-live/);
  const host = await blankPage(t);
  await host.setContent(snippet.replace(/<script src=.*?<\/script>/, ""));
  assert.equal(await host.locator("sched-scope").count(), 1);
  await showsAsText(host);
});

test("a lesson", async (t) => {
  const predict = {
    title: name("part"),
    text: prose("text"),
    show: prose("listing"),
    steps: SCENARIO.steps,
    question: prose("question"),
    choices: [
      { text: prose("right"), expect: { bound: true, count: 1 } },
      { text: prose("wrong"), right: false },
    ],
    explain: prose("explanation"),
  };
  const { apiVersion, title, description } = SCENARIO;
  const lesson = {
    apiVersion,
    kind: "Lesson",
    name: "markup",
    title,
    description,
    scenario: { cluster: CLUSTER },
    parts: [{ predict }],
  };
  const page = await visit(t, `lessons.html${await encodeLessonLink(JSON.stringify(lesson))}`);
  await showsAsText(page, "title", "text", "listing", "question", "right", "wrong", "node");
  await page.getByText(name("right")).first().click();
  await showsAsText(page, "explanation");
});

test("the SVG, the HTML and the Markdown of the command line", async (t) => {
  const page = await blankPage(t);
  const svg = printed("render", "-", "--format", "svg");
  const faults = await page.evaluate(
    (text) =>
      new DOMParser()
        .parseFromString(text, "image/svg+xml")
        .querySelectorAll("parsererror, x-live, [x-live]").length,
    svg,
  );
  assert.equal(faults, 0);
  for (const [markup, ...places] of [
    [svg, "title"],
    [printed("render", "-", "--format", "html"), "title", "note", "waiting"],
    [marked(printed("render", "-")), "title", "note", "waiting"],
    [marked(printed("explain", "-", "--markdown")), "waiting", "selector", "taint"],
  ]) {
    await page.setContent(markup);
    await showsAsText(page, ...places);
  }
});
