// Looks into the page's engine Workers, by putting a few lines before their script.

function probe() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (code, imports) => {
    const instance = await instantiate(code, imports);
    globalThis.engineMemory = Object.values(instance.exports).find(
      (part) => part instanceof WebAssembly.Memory,
    );
    return instance;
  };
}

/** Call it before the page starts its Workers. */
export function probeEngines(context) {
  return context.route(/\/engine-worker[^/]*\.js$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${probe})();\n${await response.text()}` });
  });
}

const newestEngine = (page) => page.workers().findLast((worker) => worker.url().includes("engine"));

export function engineBytes(page) {
  return newestEngine(page).evaluate(() => globalThis.engineMemory.buffer.byteLength);
}

/** Overwrites the newest engine's memory, so that its next call really traps. */
export function wreckEngine(page) {
  return newestEngine(page).evaluate(
    () => void new Uint8Array(globalThis.engineMemory.buffer).fill(0xfd),
  );
}

/** Lets the newest engine's memory grow no further. */
export function starveEngine(page) {
  return newestEngine(page).evaluate(() => {
    globalThis.engineMemory.grow = () => {
      throw new RangeError("no more memory");
    };
  });
}
