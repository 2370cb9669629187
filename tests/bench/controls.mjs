// Measures, in Chromium and on a built site, the time from a slider's input to the frame that shows it.
import { readdirSync, readFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { serve } from "../../web/build/serve.mjs";
import { launchBrowser } from "../support/browser.mjs";

const MOVES = 40;
const GALLERY = fromRoot("examples/gallery");
const figures = readdirSync(GALLERY)
  .map((name) => ({ name, source: readFileSync(`${GALLERY}/${name}`, "utf8") }))
  .filter(({ source }) => source.includes("slider:"));

const server = await serve(fromRoot("dist/site"));
const browser = await launchBrowser();
try {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 720 },
    serviceWorkers: "block",
  });
  await page.goto(`${server.url}embed/schedscope.js`);
  await page.setContent('<script src="schedscope.js"></script><sched-scope></sched-scope>');
  for (const { name, source } of figures) {
    await page.locator("sched-scope").evaluate((scope, text) => {
      scope.source = text;
      return scope.goTo("end");
    }, source);
    await report(`embed, ${name}`, page);
  }
  const link = await page.getByRole("link", { name: "Open in playground" }).getAttribute("href");
  await page.goto(`${server.url}playground.html${new URL(link).hash}`);
  await report(`playground, ${figures.at(-1).name}`, page);
} finally {
  await Promise.all([browser.close(), server.close()]);
}

async function report(name, page) {
  const times = await page.locator("sched-controls [type=range]").first().evaluate(drag, MOVES);
  const at = (share) => times.toSorted((a, b) => a - b)[Math.floor(share * MOVES)].toFixed(1);
  console.log(`${name}: median ${at(0.5)} ms, 9 in 10 within ${at(0.9)} ms`);
}

/** In the page. Each move starts just after a frame, so that one frame's wait is always in it. */
async function drag(slider, moves) {
  const { store } = slider.getRootNode().host;
  const { requestAnimationFrame, scheduler } = globalThis;
  const painted = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => scheduler.postTask(resolve, { priority: "user-blocking" })),
    );
  const times = [];
  for (let up = true; times.length < moves;) {
    const [before, { run }] = [slider.value, store];
    slider[up ? "stepUp" : "stepDown"]();
    if (slider.value === before) {
      up = !up;
      continue;
    }
    const { value } = slider;
    await painted();
    const start = performance.now();
    await new Promise((shown) => {
      const stop = store.subscribe(() => store.state.viewModel.run !== run && shown(stop()));
      Object.assign(slider, { value }).dispatchEvent(new Event("input"));
    });
    await painted();
    times.push(performance.now() - start);
  }
  return times;
}
