// `npm start`
import { runScript, SetupError } from "../../wasm/toolchain/commands.mjs";
import { ensurePackages } from "../../wasm/toolchain/packages.mjs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { serve } from "./serve.mjs";

const USUAL_PORT = 8080;

await runScript(async () => {
  const port = chosenPort();
  await ensurePackages();
  const { buildDist } = await import("./dist.mjs"); // Only now is esbuild sure to be installed.
  await buildDist();
  const { url } = await listen(port);
  console.log(`\nschedscope is at ${url}\nPress Ctrl+C to stop.`);
});

function chosenPort() {
  const { PORT } = process.env;
  if (!PORT) return undefined;
  if (/^\d+$/.test(PORT) && Number(PORT) < 65536) return Number(PORT);
  throw new SetupError(`PORT is ${PORT}; it must be a number from 0 to 65535.`);
}

/** @param {number | undefined} port Without one, any will do if the usual one is taken. */
function listen(port) {
  const site = fromRoot("dist/site");
  return serve(site, { port: port ?? USUAL_PORT }).catch((error) => {
    if (port === undefined) return serve(site);
    throw new SetupError(`Cannot serve on port ${port} (${error.code}). Set PORT to another.`);
  });
}
