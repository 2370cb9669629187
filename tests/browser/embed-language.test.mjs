// A figure in its page's language.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { CORDON, runToEnd, SCRIPT, useEmbedPages } from "../support/embed-page.mjs";
import { press, sentenceOf } from "../support/embed.mjs";

const YAML = readFileSync(fromRoot("examples/cordon.yaml"), "utf8");
const MARKUP = "<b>{pod}</b> wartet";
const { open } = useEmbedPages({
  "de.json": `\ufeff${JSON.stringify({ "NarrateQueue.Unschedulable": MARKUP })}`,
  "broken.json": '{"Stage.Ask": ',
});

const langOf = (scope) => scope.getByRole("figure").getAttribute("lang");
const setLang = (page, lang) => page.locator("html").evaluate((html, to) => (html.lang = to), lang);

test("it follows lang through a shadow root, fetches only that language, and keeps the reader's changes", async (t) => {
  const { page, scope, fetched } = await open(t, `${SCRIPT}<div></div>`);
  await page.locator("main > div").evaluate((host) => {
    const tag = '<sched-scope src="cordon.yaml" editable panels="inspector"></sched-scope>';
    host.attachShadow({ mode: "open" }).innerHTML = tag;
  });
  const catalogues = () =>
    fetched().flatMap((reply) => /\/(translation|es|zh-Hans)-/.exec(reply.url())?.[1] ?? []);
  await sentenceOf(scope, "train moves to Unschedulable");
  assert.deepEqual(catalogues(), []);

  await setLang(page, "es-MX");
  await sentenceOf(scope, "train pasa a Unschedulable");
  assert.equal(await langOf(scope), "es");
  assert.deepEqual(catalogues(), ["translation", "es"]);
  await scope.getByRole("tab", { name: "Por qué" }).waitFor();
  await scope
    .getByText(/necesita 3 de cpu/)
    .first()
    .waitFor();
  await scope.getByText(/^0\/3 nodes are available/).waitFor();
  await press(scope, "Añadir un nodo");
  await press(scope, "Crear el nodo");
  await scope.getByRole("button", { name: "Deshacer: Crear node-1" }).waitFor();

  await setLang(page, "zh-CN");
  await scope.getByRole("tab", { name: "原因" }).waitFor();
  assert.ok((await runToEnd(scope)).pods["default/train"].node);
  await scope.getByRole("group", { name: "节点 node-1" }).first().waitFor();

  await setLang(page, "zh-TW");
  await scope.getByRole("tab", { name: "Why" }).waitFor();
  assert.equal(await langOf(scope), "en");
  assert.ok(!fetched().some((reply) => reply.url().includes("engine-full")));
});

test("a site's catalogue is text, and a broken or missing one is named", async (t) => {
  const link = (name, lang) =>
    `<link rel="schedscope-catalogue" hreflang="${lang}" href="${name}">`;
  const links = link("de.json", "de") + link("broken.json", "fr") + link("absent.json", "fr");
  const { page, scope } = await open(t, `${links}${SCRIPT}<div lang="de-AT">${CORDON}</div>`, {
    noisy: true,
  });
  await sentenceOf(scope, "<b>train</b> wartet");
  assert.equal(await langOf(scope), "de");

  await page.locator("main > div").evaluate((div) => (div.lang = "fr"));
  await sentenceOf(scope, "train moves to Unschedulable");
  await scope.getByText("The catalogue broken.json is not used: it is not JSON").waitFor();
  await scope.getByText(/absent.json is not used: .*HTTP 404/).waitFor();
  assert.equal(await langOf(scope), "en");
});

test("the single file has the languages on file://, and a page can change an entry", async (t) => {
  const own =
    '<script type="application/json" data-schedscope-catalogue="zh">{"Stage.Ask": "为何？"}</script>';
  const figure = `<sched-scope lang="zh-Hans"><script type="text/yaml">\n${YAML}</script></sched-scope>`;
  const script = '<script src="embed/schedscope.single.js"></script>';
  const { scope } = await open(t, own + script + figure, { file: true });
  await press(scope, "为何？");
  await sentenceOf(scope, "不能放到 node-a：需要 3 cpu");
});
