import { readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { buildCpp } from "../../../wasm/toolchain/cmake.mjs";
import { run } from "../../../wasm/toolchain/commands.mjs";
import { fromRoot } from "../../../wasm/toolchain/paths.mjs";
import { ensureToolchain } from "../../../wasm/toolchain/toolchain.mjs";

/** A quick run leaves out the cases that are tagged [slow]. */
export async function catch2(platform, { quick = false } = {}) {
  const toolchain = await ensureToolchain();
  await buildCpp(toolchain, platform, "all");
  const results = fromRoot("build", platform, "ctest.xml");
  rmSync(results, { force: true });
  const error = await run(join(dirname(toolchain.cmake), "ctest"), [
    ...["--test-dir", `build/${platform}`, "--output-junit", results],
    ...["--parallel", String(availableParallelism()), "--output-on-failure", "--no-tests=error"],
    ...(quick ? ["--label-exclude", "slow"] : []),
  ]).catch((error) => error);
  const statuses = readFileSync(results, "utf8").match(/<testcase [^>]*>/g) ?? [];
  const passed = statuses.filter((tag) => tag.includes(' status="run"')).length;
  return { passed, failed: Math.max(statuses.length - passed, error ? 1 : 0) };
}
