import { pathToFileURL } from "node:url";
import { bundle, ENGINE_FILE } from "./bundle.mjs";

/** @typedef {import("../src/apps/site/still.ts")} Drawing */

/** @type {Promise<Drawing> | undefined} */
let drawing;
/** @type {Map<string, ReturnType<Drawing["stillsOf"]>>} */
const drawn = new Map();

/**
 * A scenario's last picture, for a column of prose and for a phone. The site and the classroom file
 * share one drawing of it.
 * @param {string} scenario
 */
export function stillsOf(scenario) {
  const stills = drawn.get(scenario) ?? (drawing ??= load()).then((one) => one.stillsOf(scenario));
  drawn.set(scenario, stills);
  return stills;
}

/** @returns {Promise<Drawing>} */
async function load() {
  const { outputFiles } = await bundle({
    entryPoints: ["web/src/apps/site/still.ts"],
    platform: "node",
    // The engine is looked for beside the script.
    define: { "import.meta.url": JSON.stringify(pathToFileURL(ENGINE_FILE)) },
    footer: { js: "//# sourceURL=still.js" },
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
