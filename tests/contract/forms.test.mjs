// Manifests as people type and save them. `verdicts.json` has what Kubernetes 1.34.3 did with each.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runScenario } from "schedscope";

const form = (name) => readFileSync(new URL(`forms/${name}`, import.meta.url));

for (const [name, verdict] of Object.entries(JSON.parse(form("verdicts.json")))) {
  test(name, async () => {
    if (verdict.refused) {
      await assert.rejects(runScenario(form(name)), (error) => {
        assert.equal(error.name, "InputError");
        assert.match(error.message, /^line \d+, column \d+: /);
        assert.ok(error.message.includes(verdict.mentions), error.message);
        return true;
      });
    } else {
      const { node, message } = (await runScenario(form(name))).pods["default/web"];
      assert.deepEqual(node ? { node } : { message }, verdict);
    }
  });
}
