// `<sched-scope>` as a guest in somebody's page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CORDON, SCRIPT, SPACE, useEmbedPages } from "../support/embed-page.mjs";
import { isDark, press, sentenceOf } from "../support/embed.mjs";

const { open } = useEmbedPages({
  "follows-system.css": ":root { color-scheme: light dark }",
});

test("it follows the system, the page's colours, the page's switch and its own", async (t) => {
  const style = '<link rel="stylesheet" href="follows-system.css">';
  const { page, scope } = await open(t, style + SCRIPT + CORDON);
  await isDark(scope, false);
  await page.emulateMedia({ colorScheme: "dark" });
  await isDark(scope, true);
  await page.evaluate(() => (document.body.style.color = "oklch(0.2 0.1 200)"));
  await isDark(scope, false);
  await page.evaluate(() => (document.documentElement.dataset.bsTheme = "dark"));
  await isDark(scope, true);
  await scope.evaluate((element) => (element.theme = "light"));
  await isDark(scope, false);

  await page.evaluate(() => document.body.style.setProperty("--sched-accent", "rgb(1, 2, 3)"));
  const play = scope.getByRole("button", { name: "Play" });
  const fill = await play.evaluate((button) => getComputedStyle(button).backgroundColor);
  assert.equal(fill, "rgb(1, 2, 3)");
});

test("keys act where the focus is, and the wheel scrolls the page", async (t) => {
  const init = () => {
    globalThis.heard = [];
    addEventListener("keydown", ({ key }) => globalThis.heard.push(key));
  };
  const { page, scope } = await open(t, SCRIPT + CORDON + SPACE, { init });
  await sentenceOf(scope, "train moves to Unschedulable");
  await page.keyboard.press("ArrowLeft");
  await press(scope, "Step forward");
  for (const key of ["n", "ArrowRight", "Tab"]) await page.keyboard.press(key);
  await sentenceOf(scope, "wakes train");
  assert.deepEqual(await page.evaluate("heard"), ["ArrowLeft", "Tab"]);

  await scope.getByRole("slider").hover();
  await page.mouse.wheel(0, 300);
  await page.waitForFunction(() => scrollY === 300);
});

test("it keeps its place when moved, and starts again after a removal", async (t) => {
  const { page, scope } = await open(t, SCRIPT + CORDON);
  await scope.evaluate((element) => element.goTo("end"));
  await scope.evaluate((element) => document.body.append(element));
  await sentenceOf(scope, "train is bound");

  const outcome = await page.evaluate(async () => {
    const element = document.querySelector("sched-scope");
    element.src = "taints.yaml";
    const report = element.runToEnd();
    element.remove();
    const { name } = await report.catch((error) => error);
    document.body.append(element);
    return name;
  });
  assert.equal(outcome, "AbortError");
  await scope.getByRole("figure", { name: "The message names only the first problem" }).waitFor();
});

test("mounted, played and removed 1,000 times, it leaves nothing behind", async (t) => {
  const init = () => {
    globalThis.memories = [];
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (module, imports) => {
      const instance = await instantiate(module, imports);
      globalThis.memories.push(new WeakRef(instance));
      return instance;
    };
  };
  const { page } = await open(t, SCRIPT, { init });
  const devTools = await page.context().newCDPSession(page);
  const afterMounting = async (times) => {
    await page.evaluate(async (times) => {
      for (let count = 0; count < times; count++) {
        const scope = document.body.appendChild(document.createElement("sched-scope"));
        scope.source = "steps: [{wait: 1s}]";
        await scope.play();
        scope.remove();
      }
    }, times);
    // A figure that was playing lives on until the pause after its move is over.
    for (let tries = 0; ; tries++) {
      await devTools.send("HeapProfiler.collectGarbage");
      const alive = await page.evaluate(
        "(memories = memories.filter((one) => one.deref())).length",
      );
      if (alive <= 1) break;
      assert.ok(tries < 100, `${alive} engines are alive`);
      await page.waitForTimeout(200);
    }
    await devTools.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await devTools.send("Memory.getDOMCounters");
    return { nodes, jsEventListeners, ...(await devTools.send("Runtime.getHeapUsage")) };
  };
  const before = await afterMounting(100);
  const after = await afterMounting(900);
  t.diagnostic(`the heap grew by ${after.usedSize - before.usedSize} bytes over 900`);
  assert.ok(after.nodes - before.nodes < 900, `${before.nodes} nodes became ${after.nodes}`);
  assert.ok(after.jsEventListeners - before.jsEventListeners < 90);
  assert.ok(after.usedSize - before.usedSize < 1_500_000);
});
