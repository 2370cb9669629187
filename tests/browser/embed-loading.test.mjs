// The builds of `<sched-scope>`, the places they load from, and what they weigh.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { runScenario } from "schedscope";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { schedscope } from "../contract/schedscope.mjs";
import { retype } from "../support/browser.mjs";
import { CORDON, runToEnd, SCRIPT, SPACE, STRICT, useEmbedPages } from "../support/embed-page.mjs";
import { press, sentenceOf } from "../support/embed.mjs";
import { eventually } from "../support/playground.mjs";

const example = (name) => readFileSync(fromRoot("examples", name), "utf8");
const YAML = example("cordon.yaml");
const VOLUMES = example("volumes.yaml");
const inline = (yaml) => `<sched-scope><script type="text/yaml">\n${yaml}</script></sched-scope>`;
const STILL = schedscope(["render", "-", "--format", "html"], { input: YAML }).stdout;
const WITH_STILL = `${SCRIPT}<sched-scope src="cordon.yaml">${STILL}</sched-scope>`;

const { open, host } = useEmbedPages();

async function gzipped(responses) {
  // A browser may have dropped the bodies by now.
  const again = async (response) => (await fetch(response.url())).arrayBuffer();
  const bodies = await Promise.all(responses.map(again));
  return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
}

async function runsCordon(scope) {
  assert.deepEqual(await runToEnd(scope), await runScenario(YAML));
  await sentenceOf(scope, "train is bound to node-c.");
}

test("it costs 15 kB until it is seen, and 400 kB in all, under a strict policy", async (t) => {
  const init = () => addEventListener("schedscope-ready", () => (globalThis.ready = true));
  const { page, scope, fetched, root } = await open(t, SCRIPT + SPACE + CORDON, { init });
  await scope.getByText("A scheduler simulation runs here.").waitFor();
  const unseen = await gzipped(fetched());
  assert.equal(fetched().length, 1);

  await scope.scrollIntoViewIfNeeded();
  await sentenceOf(scope, "train moves to Unschedulable");
  assert.equal(await page.evaluate("ready"), true);
  await press(scope, "Step forward");
  await runsCordon(scope);
  assert.deepEqual(
    fetched().filter((response) => !response.url().startsWith(root)),
    [],
  );
  const running = await gzipped(fetched());
  const scripts = await gzipped(fetched().filter((response) => response.url().endsWith(".js")));
  t.diagnostic(`gzip: ${unseen} B unseen; ${running} B running, of which ${scripts} B are scripts`);
  assert.ok(unseen <= 15_000, `${unseen} bytes before it is seen`);
  assert.ok(running <= 400_000, `${running} bytes for a running one`);
});

test("the room that it reserves suits three nodes, or is what the page asks for", async (t) => {
  const tag = '<sched-scope src="gallery/spread.yaml"></sched-scope>';
  const { scope } = await open(t, SCRIPT + SPACE + tag, { viewport: { width: 720, height: 600 } });
  const height = async () => (await scope.boundingBox()).height;
  await scope.getByText("A scheduler simulation runs here.").waitFor();
  const reserved = await height();
  await runToEnd(scope);
  assert.ok(Math.abs((await height()) - reserved) < 50, `${reserved} px became ${await height()}`);
  await scope.evaluate(({ style }) => style.setProperty("--sched-height", "500px"));
  assert.equal(await height(), 500);
});

test("runToEnd gives the library's report of every example, seen or not", async (t) => {
  const names = readdirSync(fromRoot("examples")).filter(
    (name) => name.endsWith(".yaml") && !example(name).includes("code:"),
  );
  const { page } = await open(t, SCRIPT + SPACE + CORDON);
  for (const name of names) {
    const report = await page.evaluate((src) => {
      const scope = Object.assign(document.querySelector("sched-scope"), { src });
      return scope.runToEnd();
    }, name);
    assert.deepEqual(report, await runScenario(example(name)), name);
  }
  assert.ok(names.length > 10);
});

test("an edit that needs the full engine fetches it once, and a failure loses nothing", async (t) => {
  const tag = '<sched-scope src="cordon.yaml" editable></sched-scope>';
  const { page, scope, fetched } = await open(t, SCRIPT + tag, { noisy: true });
  const downloads = () => fetched().filter((reply) => reply.url().includes("engine-full")).length;
  await press(scope, "Edit YAML");
  await retype(scope.locator(".cm-content"), VOLUMES);
  await page.context().setOffline(true);
  await press(scope, "Run");
  await scope.getByText("which could not be loaded").waitFor();
  await runsCordon(scope);
  assert.equal(downloads(), 0);

  await page.context().setOffline(false);
  await press(scope, "Run");
  await eventually(() => runToEnd(scope), await runScenario(VOLUMES));
  await press(scope, "Restore the original");
  await eventually(() => runToEnd(scope), await runScenario(YAML));
  assert.equal(downloads(), 1);
});

test("a lesson on volumes gets the full engine, beside a figure that stays lean", async (t) => {
  const { page, scope } = await open(
    t,
    `${SCRIPT}${CORDON}${SPACE}<sched-scope src="lessons/volumes.yaml"></sched-scope>`,
  );
  await sentenceOf(scope, "train moves to Unschedulable");
  const lesson = page.locator("sched-scope").last();
  const report = await runToEnd(lesson);
  assert.deepEqual(report, await runScenario(await lesson.evaluate(({ scenario }) => scenario)));
  await runsCordon(scope);
});

test("ten on a page fetch and compile the engine once, and start only when seen", async (t) => {
  const init = () => {
    globalThis.modules = new Set();
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (module, imports) => {
      globalThis.modules.add(module);
      return instantiate(module, imports);
    };
  };
  const { page, scope, fetched } = await open(t, SCRIPT + (CORDON + SPACE).repeat(10), { init });
  const running = () => page.getByRole("figure").count();
  await scope.getByRole("figure").waitFor();
  assert.equal(await running(), 1);
  for (const each of await page.locator("sched-scope").all()) {
    await each.scrollIntoViewIfNeeded();
    await each.getByRole("figure").waitFor();
  }
  assert.equal(await running(), 10);
  assert.equal(await page.evaluate("modules.size"), 1);
  assert.equal(fetched().filter((response) => /engine\.wasm/.test(response.url())).length, 1);
});

test("it runs from another origin, whatever that and the policy allow", async (t) => {
  const cors = await host(t, { "Access-Control-Allow-Origin": "*" });
  const plain = await host(t, {});
  for (const [other, fetches] of [
    [cors, true],
    [cors, false],
    [plain, true],
  ]) {
    const { origin } = new URL(other);
    const policy = `${STRICT} ${origin}${fetches ? `; connect-src 'self' ${origin}` : ""}`;
    const script = `<script src="${other}embed/schedscope.js"></script>`;
    const noisy = other === plain || !fetches;
    const { scope } = await open(t, script + CORDON, { policy, noisy });
    await runsCordon(scope);
    await scope.evaluate((element, source) => (element.source = source), VOLUMES);
    assert.deepEqual(await runToEnd(scope), await runScenario(VOLUMES));
  }
});

test("the module runs in a page, and does nothing in Node", async (t) => {
  const script = '<script type="module" src="embed/element.js"></script>';
  await runsCordon((await open(t, script + CORDON)).scope);
  const { SchedScope } = await import(fromRoot("dist/embed/element.js"));
  assert.equal(typeof SchedScope.prototype.runToEnd, "function");
  assert.equal(globalThis.customElements, undefined);
});

test("on file://, the single file needs no other, and the classic script finds it", async (t) => {
  const script = '<script src="embed/schedscope.single.js"></script>';
  const { scope, fetched } = await open(t, script + inline(YAML), { file: true });
  await runsCordon(scope);
  await scope.evaluate((element, source) => (element.source = source), VOLUMES);
  assert.deepEqual(await runToEnd(scope), await runScenario(VOLUMES));
  assert.equal(fetched().length, 1);
  await runsCordon((await open(t, SCRIPT + inline(YAML), { file: true, noisy: true })).scope);
});

test("the rendered figure and text stand in without JavaScript or WebAssembly", async (t) => {
  for (const [options, reason] of [
    [{ javaScriptEnabled: false }],
    [{ init: "delete globalThis.WebAssembly" }, "WebAssembly is off"],
    [{ policy: "default-src 'self'", noisy: true }, "it needs 'wasm-unsafe-eval'"],
  ]) {
    const { scope, fetched } = await open(t, WITH_STILL, options);
    await scope.getByRole("img", { name: "A cordoned node wakes" }).waitFor();
    await scope.getByRole("listitem").getByText("No node fits train").waitFor();
    if (reason) await sentenceOf(scope, reason);
    assert.ok(!fetched().some((response) => /engine\.wasm/.test(response.url())));
  }
});

test("in print they take the place of the live figure", async (t) => {
  const { page, scope } = await open(t, WITH_STILL);
  const name = "A cordoned node wakes";
  const shown = () =>
    Promise.all(["figure", "img"].map((role) => scope.getByRole(role, { name }).count()));
  await scope.getByRole("figure").waitFor();
  assert.deepEqual(await shown(), [1, 0]);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual(await shown(), [0, 1]);
});
