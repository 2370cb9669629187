// A diagnosis promises nothing that a quota would refuse.
import assert from "node:assert/strict";
import { test } from "node:test";
import { explain } from "schedscope";
import { schedscope } from "../contract/schedscope.mjs";
import { node, pod, quota } from "../controllers/builders.mjs";

const dumped = (object) => ({
  ...object,
  metadata: { ...object.metadata, namespace: "default", uid: object.metadata.name },
});

test("no fix replaces a pod that its quota would not let in again", async () => {
  const cluster = [node("a", 4), pod("web", { nodeSelector: { disk: "ssd" } })].map(dumped);
  const replaces = async (objects) =>
    (await explain(objects)).pods["default/web"].fixes.some(({ steps }) =>
      steps.some((step) => step.delete?.name === "web"),
    );
  assert.ok(await replaces([...cluster, dumped(quota("team", { cpu: "1" }))]));
  assert.ok(!(await replaces([...cluster, dumped(quota("team", { cpu: "500m" }))])));
});

test("the room for more copies ends at the quota", () => {
  const team = { ...quota("team", { pods: "5" }), status: { used: { pods: "3" } } };
  const items = [node("a", 32), pod("web"), team].map(dumped);
  const input = JSON.stringify({ apiVersion: "v1", kind: "List", items });
  const { stdout } = schedscope(["explain", "-", "--capacity", "default/web", "--json"], { input });
  assert.match(stdout, /"copies": ?2\b/);
  assert.match(stdout, /exceeded quota: team/);
});
