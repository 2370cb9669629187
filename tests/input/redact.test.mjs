import assert from "node:assert/strict";
import { test } from "node:test";
import { Redactor } from "../../web/src/input/redact.ts";

test("storage options and the paths of probes are taken out", () => {
  const csi = { driver: "disk.example.com", volumeAttributes: { password: "hush" } };
  const httpGet = { port: 80, path: "/?token=hush", httpHeaders: [{ name: "A", value: "hush" }] };
  const volumes = [
    { csi },
    { flexVolume: { options: { password: "hush" } } },
    { hostPath: { path: "/data" } },
  ];
  const cluster = [
    { kind: "Pod", spec: { containers: [{ livenessProbe: { httpGet } }], volumes } },
    { kind: "PersistentVolume", spec: { csi, mountOptions: ["password=hush"] } },
    { kind: "StorageClass", parameters: { key: "hush" }, mountOptions: ["password=hush"] },
  ];
  const { clean, removed } = new Redactor().redact([{ cluster }]);
  assert.deepEqual(removed, ["probe paths and headers", "storage options"]);
  assert.doesNotMatch(JSON.stringify(clean), /hush/);
  assert.match(JSON.stringify(clean), /disk\.example\.com.*"path":"\/data"/);
  assert.equal(new Redactor().redact(clean).clean[0], clean[0]);
});
