// The deadlines here are those that a 1.34.3 API server gave.
import assert from "node:assert/strict";
import { test } from "node:test";
import { node, object, pod, run } from "./objects.mjs";

const deletion = (gracePeriodSeconds, wait) => ({
  delete: { kind: "Pod", name: "web", gracePeriodSeconds },
  wait: `${wait}ms`,
});

for (const [first, pause, second, deadline] of [
  [300, 4, 10, 10],
  [300, 8, 5, 8],
  [10, 2, 300, 10],
]) {
  test(`a grace of ${first} s, and ${pause} s later of ${second} s, ends at ${deadline} s`, async () => {
    const isThereAt = async (seconds) => {
      const steps = [deletion(first, pause * 1000), deletion(second, (seconds - pause) * 1000)];
      return "default/web" in (await run([node("a"), pod("web")], steps)).pods;
    };
    assert.equal(await isThereAt(Math.max(deadline - 1, pause)), true);
    assert.equal(await isThereAt(deadline + 1), false);
  });
}

test("what is being deleted takes no new finalizer, and no new member", async () => {
  const held = { finalizers: ["example.com/hold"] };
  const merge = { metadata: { finalizers: ["example.com/hold", "example.com/more"] } };
  await assert.rejects(
    run(
      [node("a"), pod("web", {}, held)],
      [deletion(0, 0), { patch: { kind: "Pod", name: "web", merge } }],
    ),
    /takes no new finalizer/,
  );
  await assert.rejects(
    run(
      [object("v1", "Namespace", "default", { metadata: held })],
      [{ delete: { kind: "Namespace", name: "default" } }, { apply: pod("web") }],
    ),
    /namespace default is being deleted/,
  );
});
