// Measures the large-cluster view in Chromium, on a built site:
//   node tests/bench/page.mjs [NODES [PODS_PER_NODE]]
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { serve } from "../../web/build/serve.mjs";
import { launchBrowser } from "../support/browser.mjs";
import { engineBytes, probeEngines } from "../support/engine-probe.mjs";

const [nodes = 5000, podsPerNode = 30] = process.argv.slice(2).map(Number);
/** Shares of the timeline. Each is before the last, so that no seek can go on from the one before. */
const SEEKS = Array.from({ length: 12 }, (_, index) => 0.98 - 0.08 * index);

const server = await serve(fromRoot("dist/site"));
const browser = await launchBrowser();
try {
  const page = await browser.newPage({
    viewport: { width: 1360, height: 900 },
    serviceWorkers: "block",
  });
  page.setDefaultTimeout(1_800_000);
  await probeEngines(page.context());
  await page.goto(`${server.url}playground.html`);
  await page.locator("sched-stage").waitFor();
  await measure(page);
} finally {
  await Promise.all([browser.close(), server.close()]);
}

async function measure(page) {
  const devTools = await page.context().newCDPSession(page);
  const view = page.locator("sched-large-view");
  const phase = async (name, work) => {
    await browser.startTracing(page, { categories: ["toplevel", "__metadata"] });
    const note = await work();
    const { wall, cpu } = longestTask(await browser.stopTracing());
    console.log(`${name}: ${note}; longest main-thread task ${wall} ms (${cpu} ms of CPU)`);
  };

  await phase(`${nodes} nodes, ${nodes * podsPerNode} pods`, async () => {
    const time = await timed(async () => {
      await page.evaluate(
        (hash) => (globalThis.location.hash = hash),
        `large&nodes=${nodes}&podsPerNode=${podsPerNode}`,
      );
      await view.evaluate(untilIdle);
    });
    return `played in ${time} ms`;
  });

  const choose = (name) =>
    timed(async () => {
      await page.getByRole("button", { name }).first().click();
      await view.evaluate(untilIdle);
    });
  await phase("Explaining a Pending pod", async () => `${await choose("gateway")} ms`);
  await phase("Explaining placed pods", async () => {
    const times = [];
    for (let wave = 10; wave > 0; wave--) {
      await page.getByRole("searchbox").fill(`cart-${wave}-`);
      await view.evaluate(untilIdle);
      times.push(await choose(`cart-${wave}-`));
    }
    return spread(times);
  });

  // The map and the queues of a stop are at hand; the open inspector and search need a replay.
  await phase("Seeking, until all has caught up", async () => {
    const timeline = page.getByRole("slider", { name: "Timeline" });
    const last = Number(await timeline.getAttribute("max"));
    const times = [];
    for (const share of SEEKS) {
      times.push(
        await timed(async () => {
          await timeline.fill(String(Math.round(share * last)));
          await view.evaluate(untilIdle);
        }),
      );
    }
    return spread(times);
  });

  await devTools.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize = 0 } = await devTools.send("Runtime.getHeapUsage");
  const { count, bytes } = await view.evaluate(({ run }) => run.checkpoints);
  console.log(
    `Memory: engine ${megabytes(await engineBytes(page))}, of which ${count} checkpoints ` +
      `${megabytes(bytes)} by its own estimate; the page's heap ${megabytes(usedSize + backingStorageSize)}`,
  );
}

/** Runs in the page, and waits for the frame that shows the result. */
async function untilIdle({ run }) {
  await run.settled();
  if (run.crash || run.refusal) throw new Error(run.crash?.message ?? run.refusal);
  await new Promise((resolve) => globalThis.requestAnimationFrame(resolve));
}

/** From a trace, since the Long Tasks API is silent below 50 ms and knows nothing of CPU time. */
function longestTask(trace) {
  const { traceEvents } = JSON.parse(trace);
  const thread = ({ pid, tid }) => `${pid}/${tid}`;
  const mains = new Set(
    traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(thread),
  );
  const tasks = traceEvents.filter((event) => event.dur && mains.has(thread(event)));
  if (tasks.length === 0) throw new Error("the trace has no task of a main thread");
  const longest = (field) =>
    Math.round(tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000);
  return { wall: longest("dur"), cpu: longest("tdur") };
}

async function timed(work) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

function spread(times) {
  times.sort((a, b) => a - b);
  return `median ${times[times.length >> 1]} ms, longest ${times.at(-1)} ms`;
}

function megabytes(bytes) {
  return `${Math.round(bytes / 1e6)} MB`;
}
