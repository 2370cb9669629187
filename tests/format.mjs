// `npm run format`: mends what the `prettier` and `clang-format` stages would find.
import { runScript } from "../wasm/toolchain/commands.mjs";
import { ensurePackages } from "../wasm/toolchain/packages.mjs";
import { clangFormat } from "./support/stages/clang.mjs";
import { npmTool } from "./support/stages/npm-tool.mjs";

await runScript(async () => {
  await ensurePackages();
  await npmTool("prettier", ["--write", "--log-level=warn", "."]);
  await clangFormat(["-i"]);
});
