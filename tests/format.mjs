// `npm run format`: fixes what the `prettier` and `clang-format` stages would find.
import { runScript } from "../wasm/toolchain/commands.mjs";
import { ensurePackages } from "../wasm/toolchain/packages.mjs";
import { clangFormat } from "./support/stages/clang.mjs";
import { prettier } from "./support/stages/npm-tools.mjs";

await runScript(async () => {
  await ensurePackages();
  await prettier("--write");
  await clangFormat({ write: true });
});
