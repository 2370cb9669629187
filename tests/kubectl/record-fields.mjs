// Writes the names and types of the fields that `kubectl explain` shows, as a real API server has them.
// Usage: node tests/kubectl/record-fields.mjs
import { writeFileSync } from "node:fs";
import { ControlPlane } from "../oracle/real/control-plane.mjs";

const KINDS = {
  "api/v1": `Pod Node Namespace Service ConfigMap Secret ServiceAccount Event LimitRange ResourceQuota
    ReplicationController PersistentVolume PersistentVolumeClaim`,
  "apis/apps/v1": "Deployment ReplicaSet StatefulSet DaemonSet",
  "apis/batch/v1": "Job CronJob",
  "apis/policy/v1": "PodDisruptionBudget",
  "apis/scheduling.k8s.io/v1": "PriorityClass",
  "apis/node.k8s.io/v1": "RuntimeClass",
  "apis/storage.k8s.io/v1": "StorageClass CSINode CSIDriver CSIStorageCapacity VolumeAttachment",
  "apis/resource.k8s.io/v1": "DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice",
};

const plane = await ControlPlane.start("1.34.3");
const [kinds, types, schemas] = [{}, {}, {}];
const nameOf = (id) => id.split(".").slice(-3).toSpliced(1, 1).join(".");

function typeOf({ $ref, allOf, type, items, additionalProperties }) {
  if (allOf) return typeOf(allOf[0]);
  if (items) return `[]${typeOf(items)}`;
  if (additionalProperties) return `map[string]${typeOf(additionalProperties)}`;
  if (!$ref) return type;
  const id = $ref.split("/").at(-1);
  const { properties, required = [], type: plain } = schemas[id];
  if (!properties) return plain === "string" ? plain : id.split(".").at(-1);
  if (!types[nameOf(id)]) {
    const fields = (types[nameOf(id)] = {});
    for (const [name, field] of Object.entries(properties)) {
      const mark = required.includes(name) ? "!" : "";
      fields[name] = [typeOf(field) + mark, ...(field.enum ?? [])].join(" ");
    }
  }
  return nameOf(id);
}

for (const [path, names] of Object.entries(KINDS)) {
  const { components } = await plane.api.request("GET", `/openapi/v3/${path}`);
  Object.assign(schemas, components.schemas);
  for (const kind of names.split(/\s+/)) {
    const isIt = ([, schema]) => schema["x-kubernetes-group-version-kind"]?.[0].kind === kind;
    kinds[kind] = typeOf({ $ref: Object.entries(components.schemas).find(isIt)[0] });
  }
}
await plane.stop();

const lines = (map) =>
  Object.entries(map).map(([name, value]) => `\n    "${name}": ${JSON.stringify(value)}`);
writeFileSync(
  new URL("../../web/src/model/kubectl/explain/fields.json", import.meta.url),
  `{\n  "release": "1.34",\n  "kinds": {${lines(kinds)}\n  },\n  "types": {${lines(types)}\n  }\n}\n`,
);
process.exit();
