import assert from "node:assert/strict";
import { test } from "node:test";
import { isAllKept } from "../../web/src/input/privacy/all-kept.ts";
import { FieldFilter } from "../../web/src/input/privacy/field-filter.ts";
import { typeOfKind } from "../../web/src/input/privacy/kept-fields.ts";
import { inOrder } from "../../web/src/input/privacy/stand-ins.ts";
import { EVERY_KIND, planted } from "./planting.mjs";

/** Copies of a value that each have only one of its scalars. */
function withOneScalar(value) {
  if (typeof value !== "object" || value === null) return [value];
  if (Array.isArray(value)) return value.flatMap(withOneScalar).map((item) => [item]);
  return Object.entries(value).flatMap(([key, field]) =>
    withOneScalar(field).map((one) => ({ [key]: one })),
  );
}

test("the fast path keeps only what the filter's plain rule keeps", () => {
  const options = { numbering: inOrder(), keepsStandIns: false, mayUpdate: () => false };
  const counts = { fast: 0, plain: 0 };
  for (const whole of EVERY_KIND.cluster.map((object) => planted(object, () => "marker"))) {
    const { apiVersion, kind } = whole;
    const type = typeOfKind(kind, apiVersion);
    for (const part of type ? withOneScalar(whole) : []) {
      const isFast = isAllKept(part, type);
      counts[isFast ? "fast" : "plain"]++;
      if (!isFast) continue;
      // A dumped object loses the most, and an unknown field sends it the plain way.
      const dumped = { ...part, metadata: { uid: "1", ...part.metadata } };
      const kept = new FieldFilter(options).objects({ ...dumped, unknown: 1 }, kind);
      assert.deepEqual({ ...kept, unknown: 1 }, { ...dumped, unknown: 1 });
    }
  }
  assert.ok(counts.fast > 100 && counts.plain > 100, JSON.stringify(counts));
});
