import { load } from "js-yaml";
import assert from "node:assert/strict";
import { test } from "node:test";
import { printList, toJson, toYaml } from "../../web/src/model/kubectl/print/objects.ts";

test("a list that is written in parts reads as one", async () => {
  for (const length of [0, 1, 250]) {
    const items = Array.from({ length }, (_, i) => ({
      kind: "Pod",
      metadata: { name: `$&-${i}` },
    }));
    const list = { apiVersion: "v1", items, kind: "List", metadata: { resourceVersion: "" } };
    assert.equal(await printList(items, toJson), `${JSON.stringify(list, null, 4)}\n`);
    assert.deepEqual(load(await printList(items, toYaml)), list);
  }
});
