import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { capture } from "../../wasm/toolchain/commands.mjs";
import { fromRoot } from "../../wasm/toolchain/paths.mjs";

const PROGRAM = `
import { InputError, runScenario, type Scenario } from "schedscope";

const scenario: Scenario = { apiVersion: "schedscope/v1", kind: "Scenario", steps: [{ wait: "1s" }] };
const report = await runScenario(scenario);
const node: string | undefined = report.pods["default/web"]?.node;
for (const record of report.trace) if (record.type === "attempt") record.rejectedBy?.join(node);
new InputError("").place.line?.toFixed();

// @ts-expect-error There may be no trace.
(await runScenario("", { trace: false })).trace.length;
// @ts-expect-error A number is no input.
await runScenario(1);
`;

test("the published types check a strict program that has no other types", async (context) => {
  const project = mkdtempSync(join(tmpdir(), "schedscope-"));
  context.after(() => rmSync(project, { recursive: true }));
  mkdirSync(join(project, "node_modules"));
  symlinkSync(fromRoot(), join(project, "node_modules/schedscope"));
  writeFileSync(join(project, "program.mts"), PROGRAM);
  const tsc = [
    fromRoot("node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--lib",
    "es2022",
    "--module",
    "nodenext",
  ];
  const result = await capture(process.execPath, [...tsc, "program.mts"], { cwd: project });
  assert.deepEqual(result, { ok: true, output: "" });
});
