import assert from "node:assert/strict";
import { test } from "node:test";
import { object, pod } from "../diagnosis/clusters.mjs";
import {
  autoscalerStatus,
  deployment,
  eks,
  event,
  full,
  statusYaml,
} from "../diagnosis/platforms.mjs";
import { audit } from "../support/audit.mjs";
import { Engineer } from "../support/engineer.mjs";
import { useSite } from "../support/playground.mjs";

const visit = useSite();
const shows = (place, text) => place.getByText(text).first().waitFor();
const list = (...items) => JSON.stringify({ apiVersion: "v1", kind: "List", items: items.flat() });

test("a managed cluster's held-up workloads, pools and autoscaler are on the page", async (t) => {
  const engineer = await Engineer.arrive(visit, t);
  await engineer.sees("Why is my pod Pending?");
  const quota = object(
    "v1",
    "ResourceQuota",
    "team",
    { spec: { hard: { pods: "1" } } },
    { namespace: "shop" },
  );
  await engineer.paste(list(full(eks("a", "general", "a")), deployment("api", 1, 0), quota));
  await engineer.sees("No pod needs a node, but 1 workload is stalled");
  await engineer.sees("Raise the quota team (pods from 1 to 2)");
  await audit(engineer.page, "a workload that is held up");
  const [tab] = await Promise.all([
    engineer.page.context().waitForEvent("page"),
    engineer.press("Watch it in the playground: Raise the quota team (pods from 1 to 2)"),
  ]);
  const watcher = new Engineer(tab);
  await watcher.sees("A fix for shop/api");
  await watcher.toEnd();
  assert.deepEqual(await watcher.census(), { nodes: 1, placed: 2 });
  await tab.close();

  const web = pod("web", { cpu: "1", metadata: { namespace: "front" } });
  const refusal = event(
    web,
    "NotTriggerScaleUp",
    "pod didn't trigger scale-up: 1 max node group size reached",
  );
  await engineer.paste(
    list(web, refusal, autoscalerStatus(statusYaml(["eks-general-7ac1", 1, 1]))),
  );
  await engineer.sees("1 pod is Pending");
  const detail = await engineer.open("front/web");
  await shows(detail, "The group eks-general-7ac1 is at its maximum of 1.");
  await shows(detail, "Raise the maximum of the pool of a");
  await shows(
    (await engineer.open("Pools on EKS")).getByRole("row", { name: "The only pool" }),
    "us-east-1a: 1",
  );
  await audit(engineer.page, "the pools");
});
