import { dump } from "js-yaml";
import type { Manifest } from "../../engine/scenario.ts";
import { unsupported } from "../failure.ts";
import { withSortedKeys } from "../json.ts";
import { fullName } from "../kinds.ts";

export const FORMATS = ["yaml", "json", "name"];

export function checkFormat(format: string | undefined, known: string[]): void {
  if (format && !known.includes(format)) {
    unsupported(`the output format "${format}"`, `Use one of: ${known.join(", ")}.`);
  }
}

/** In one of `FORMATS`. */
export function printObjects(objects: Manifest[], format: string, asList: boolean): string {
  if (format === "name") return objects.map(fullName).join("\n");
  const list = {
    apiVersion: "v1",
    items: objects,
    kind: "List",
    metadata: { resourceVersion: "" },
  };
  const value = withSortedKeys(asList ? list : objects[0]);
  if (format === "json") return JSON.stringify(value, null, 4);
  return dump(value, {
    lineWidth: -1,
    noRefs: true,
    seqNoIndent: true,
    quoteStyle: "double",
  }).trimEnd();
}
