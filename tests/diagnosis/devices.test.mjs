// Why Pending names the taint, counter or capacity that keeps a pod from a device.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runScenario } from "schedscope";
import { newEngine } from "../support/engines.mjs";
import { allFixes, claiming, explainAndReplay, node, object, pod, WEB } from "./clusters.mjs";

const DRIVER = "gpu.example.com";
const api = (kind, name, fields, metadata) =>
  object("resource.k8s.io/v1", kind, name, fields, metadata);
const slice = (name, spec, resourceSliceCount = 1) =>
  api("ResourceSlice", name, {
    spec: { driver: DRIVER, nodeName: "a", pool: { name: "a", resourceSliceCount }, ...spec },
  });
const claim = (name, demand, status) =>
  api(
    "ResourceClaim",
    name,
    {
      spec: {
        devices: { requests: [{ name: "r", exactly: { deviceClassName: "gpu", ...demand } }] },
      },
      status,
    },
    { namespace: "shop" },
  );
const holder = (result, spec = claiming("theirs")) => [
  claim(
    "theirs",
    {},
    {
      allocation: {
        devices: { results: [{ request: "r", driver: DRIVER, pool: "a", ...result }] },
      },
      reservedFor: [{ resource: "pods", name: "old", uid: "Pod-old" }],
    },
  ),
  pod("old", { nodeName: "a", ...spec }),
];
const claimant = (demand) => [claim("mine", demand), pod("web", claiming("mine"))];
const asking = { resources: { limits: { "deviceclass.resource.kubernetes.io/gpu": "1" } } };
const hot = { key: "hot", value: "yes", effect: "NoSchedule" };
const partition = (name) => ({
  name,
  consumesCounters: [{ counterSet: "card", counters: { memory: { value: "30Gi" } } }],
});

const sharing = (consumed) => [
  slice("a", {
    devices: [
      { name: "one", allowMultipleAllocations: true, capacity: { memory: { value: "40Gi" } } },
    ],
  }),
  ...holder({
    device: "one",
    shareID: "00000000-0000-4000-8000-000000000001",
    consumedCapacity: { memory: consumed },
  }),
  ...claimant({ capacity: { requests: { memory: "16Gi" } } }),
];

/** A release, the objects, the blocker, and fixes that must be offered. */
const CASES = {
  "a taint in a slice": [
    "1.36",
    [slice("a", { devices: [{ name: "one", taints: [hot] }] }), ...claimant()],
    /device one has the taint hot=yes:NoSchedule/,
    /with a toleration of the device taint hot=yes:NoSchedule$/,
  ],
  "a taint from a rule": [
    "1.37",
    [
      slice("a", { devices: [{ name: "one" }] }),
      api("DeviceTaintRule", "repair", { spec: { deviceSelector: { pool: "a" }, taint: hot } }),
      ...claimant(),
    ],
    /device one has the taint hot=yes:NoSchedule/,
    /^Delete the DeviceTaintRule repair/,
  ],
  "a counter": [
    "1.36",
    [
      slice(
        "counters",
        { sharedCounters: [{ name: "card", counters: { memory: { value: "40Gi" } } }] },
        2,
      ),
      slice("devices", { devices: [partition("one"), partition("two")] }, 2),
      ...holder({ device: "one" }),
      ...claimant(),
    ],
    /device two needs 30Gi of the counter memory of card, which has 10Gi of 40Gi left/,
    /^Delete shop\/old, whose devices use the counter memory/,
  ],
  "a capacity": [
    "1.36",
    sharing("30Gi"),
    /takes 16Gi of the capacity memory of device one, which has 10Gi of 40Gi left/,
    /with a request of 10Gi of the capacity memory$/,
  ],
  "a capacity that is nearly gone": [
    "1.36",
    sharing("38Gi"),
    /which has 2Gi of 40Gi left/,
    /^Delete shop\/old, which uses the capacity memory/,
  ],
  "an extended resource": [
    "1.36",
    [
      slice("a", { devices: [{ name: "one" }] }),
      ...holder(
        { device: "one" },
        {
          container: asking,
          status: { extendedResourceClaimStatus: { resourceClaimName: "theirs" } },
        },
      ),
      pod("web", { container: asking }),
    ],
    /a DeviceClass provides its extended resource here/,
    /^Delete shop\/old, which holds devices/,
  ],
};

for (const [name, [release, objects, blocker, ...fixes]] of Object.entries(CASES)) {
  const cluster = [
    node("a", { kubelet: `v${release}.0` }),
    api("DeviceClass", "gpu", { spec: {} }),
    ...objects,
  ];

  test(`the blocker and the fixes name ${name}`, async () => {
    const found = (await explainAndReplay(cluster)).pods[WEB];
    assert.match(JSON.stringify(found.groups), blocker);
    const summaries = allFixes(found).map(({ summary }) => summary);
    for (const fix of fixes) assert.match(summaries.join("\n"), new RegExp(fix, "m"));
  });

  test(`a hand-over keeps ${name}`, async () => {
    const engine = newEngine();
    const scenario = {
      apiVersion: "schedscope/v1",
      kind: "Scenario",
      kubernetes: release,
      cluster,
    };
    await engine.request("openCase", { case: "input", scenario });
    const handed = await engine.request("handOver", { case: "input", pod: WEB });
    const { pods } = await runScenario(handed.scenario, { trace: false });
    assert.match(pods[handed.pod].message, /1 cannot allocate all claims/);
  });
}
