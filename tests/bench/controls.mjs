// Measures, in Chromium and on a built site, the time from a slider's input to the frame that shows it:
//   node tests/bench/controls.mjs [GALLERY_FILE...]
import { readdirSync, readFileSync } from "node:fs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { serve } from "../../web/build/serve.mjs";
import { launchBrowser } from "../support/browser.mjs";

const MOVES = 40;
const GALLERY = fromRoot("examples/gallery");
const named = process.argv.slice(2);
const figures = (named.length > 0 ? named : readdirSync(GALLERY))
  .map((name) => ({ name, source: readFileSync(`${GALLERY}/${name}`, "utf8") }))
  .filter(({ source }) => source.includes("slider:"));

const server = await serve(fromRoot("dist/site"));
const browser = await launchBrowser();
try {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 720 },
    serviceWorkers: "block",
  });
  const body =
    '<!doctype html><script src="embed/schedscope.js"></script><sched-scope></sched-scope>';
  await page.route("**/figure.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(`${server.url}figure.html`);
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
  const slider = page.locator("sched-controls [type=range]").first();
  await slider.waitFor();
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  const times = await slider.evaluate(drag, MOVES);
  const { metrics } = await devTools.send("Performance.getMetrics");
  await devTools.detach();
  const cpu = (1000 * metrics.find((metric) => metric.name === "TaskDuration").value) / MOVES;
  const at = (share) => times.toSorted((a, b) => a - b)[Math.floor(share * MOVES)].toFixed(1);
  console.log(
    `${name}: median ${at(0.5)} ms, 9 in 10 within ${at(0.9)} ms; ${cpu.toFixed(1)} ms of main-thread CPU a move`,
  );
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
