// `npm start [-- --dev | --web] [--watch]`
import { progress, run, runScript, SetupError } from "../../wasm/toolchain/commands.mjs";
import { ensurePackages } from "../../wasm/toolchain/packages.mjs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { serve } from "./serve.mjs";
import { sourceChanges } from "./watch.mjs";

const USUAL_PORT = 8080;

const watches = process.argv.includes("--watch");
const usesLastEngine = process.argv.includes("--web");

await runScript(async () => {
  const port = chosenPort();
  await ensurePackages();
  const changes = watches ? sourceChanges() : undefined;
  try {
    await build(watches && !usesLastEngine ? ["--dev"] : process.argv.slice(2));
    const server = await listen(port);
    console.log(`\nschedscope is at ${server.url}\nPress Ctrl+C to stop.`);
    if (changes) await rebuildAfterEach(changes, server.reloadPages);
  } finally {
    changes?.close();
  }
});

/**
 * In a new process, which imports the scripts as they now are.
 * @param {string[]} flags
 */
function build(flags) {
  return run(process.execPath, ["web/build/build.mjs", ...flags]);
}

/**
 * @param {ReturnType<typeof sourceChanges>} changes
 * @param {() => void} reloadPages
 */
async function rebuildAfterEach(changes, reloadPages) {
  for (;;) {
    const paths = await changes.next();
    if (paths.every((path) => path.startsWith("tests/"))) continue;
    await build(["--site", usesLastEngine ? "--web" : "--dev"]).then(reloadPages, () =>
      progress("The build failed. Waiting for a change"),
    );
  }
}

function chosenPort() {
  const { PORT } = process.env;
  if (!PORT) return undefined;
  if (/^\d+$/.test(PORT) && Number(PORT) < 65536) return Number(PORT);
  throw new SetupError(`PORT is ${PORT}; it must be a number from 0 to 65535.`);
}

/** @param {number | undefined} port Without one, any will do if the usual one is taken. */
function listen(port) {
  const site = fromRoot("dist/site");
  return serve(site, { port: port ?? USUAL_PORT, reloads: watches }).catch((error) => {
    if (port === undefined) return serve(site, { reloads: watches });
    throw new SetupError(`Cannot serve on port ${port} (${error.code}). Set PORT to another.`);
  });
}
