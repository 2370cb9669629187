// `npm run simulate [-- STEPS [FIRST_SEED]]`. See docs/development.md.
import { buildCpp } from "../../wasm/toolchain/cmake.mjs";
import { progress, run, runScript } from "../../wasm/toolchain/commands.mjs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";
import { ensureToolchain } from "../../wasm/toolchain/toolchain.mjs";

await runScript(async () => {
  await buildCpp(await ensureToolchain(), "optimised", "simulate");
  progress("Simulating; the scenario of each finding goes to build/");
  await run(fromRoot("build/optimised/tests/simulation/simulate"), process.argv.slice(2), {
    cwd: fromRoot("build"),
  });
});
