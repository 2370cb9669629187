// Asks the real 1.34 what each device selector comes to, and writes tests/recordings/selectors.jsonl.
import { writeFileSync } from "node:fs";
import { until } from "./real/control-plane.mjs";
import { Judge } from "./real/judge.mjs";
import { DEVICE, DRIVER, EXPRESSIONS } from "./selector-cases.mjs";

const object = (apiVersion, kind, metadata, rest) => ({ apiVersion, kind, metadata, ...rest });
const resource = (kind, metadata, spec) => object("resource.k8s.io/v1", kind, metadata, { spec });
const namespace = "selectors";
const CLUSTER = [
  object("v1", "Namespace", {
    name: namespace,
    labels: { "resource.kubernetes.io/admin-access": "true" },
  }),
  object("v1", "Node", { name: "node" }, { status: { allocatable: { pods: "1000" } } }),
  resource("DeviceClass", { name: "any" }, {}),
  resource(
    "ResourceSlice",
    { name: "slice" },
    {
      driver: DRIVER,
      nodeName: "node",
      pool: { name: "pool", generation: 1, resourceSliceCount: 1 },
      devices: [DEVICE],
    },
  ),
];

/** Admin access leaves the one device free for every other claim. */
function claimAndPod(expression, name) {
  const exactly = {
    deviceClassName: "any",
    adminAccess: true,
    selectors: [{ cel: { expression } }],
  };
  const spec = {
    containers: [{ name: "main", image: "main" }],
    resourceClaims: [{ name, resourceClaimName: name }],
  };
  return [
    resource("ResourceClaim", { name, namespace }, { devices: { requests: [{ name, exactly }] } }),
    object("v1", "Pod", { name, namespace }, { spec }),
  ];
}

function answerOf({
  status: {
    conditions: [{ status, message }],
  },
}) {
  const error = message?.split("CEL runtime error: ")[1];
  return error ? { error } : { matches: status === "True" };
}

const answers = await new Judge(1).withPlane("1.34", async (plane) => {
  const found = EXPRESSIONS.map((expression) => ({ expression }));
  for (const each of CLUSTER) await plane.api.create(each);
  for (const [index, answer] of found.entries()) {
    try {
      for (const each of claimAndPod(answer.expression, `case-${index}`))
        await plane.api.create(each);
    } catch (error) {
      if (error.code !== 422) throw error;
      answer.refusal = error.message
        .split("\n")[0]
        .replace(/^.*Invalid value: "(\\.|[^"])*": /, "");
    }
  }
  await plane.startScheduler({ flags: ["--secure-port=0", "-v=3"] });
  let pods;
  await until("every pod's attempt", async () => {
    pods = await plane.api.pods();
    return pods.every(({ status }) => status.conditions);
  });
  for (const pod of pods) Object.assign(found[pod.metadata.name.split("-")[1]], answerOf(pod));
  return found;
});
const lines = [{ driver: DRIVER, device: DEVICE }, ...answers].map((line) => JSON.stringify(line));
writeFileSync(new URL("../recordings/selectors.jsonl", import.meta.url), `${lines.join("\n")}\n`);
process.exit();
