import { dump } from "js-yaml";
import type { Json, Manifest } from "../../../engine/scenario.ts";
import { unsupported } from "../failure.ts";
import { withSortedKeys } from "../json.ts";
import { fullName } from "../kinds.ts";

export const FORMATS = ["yaml", "json", "name"];

export function checkFormat(format: string | undefined, known: string[]): void {
  if (format && !known.includes(format)) {
    unsupported(`the output format "${format}"`, `Use one of: ${known.join(", ")}.`);
  }
}

const OBJECTS_BETWEEN_PAUSES = 100;

/** In one of `FORMATS`. A long list is written in parts, so that the page stays responsive. */
export async function printObjects(
  objects: Manifest[],
  format: string,
  asList: boolean,
): Promise<string> {
  if (format === "name") return objects.map(fullName).join("\n");
  const write = (value: Json) =>
    format === "json" ? JSON.stringify(withSortedKeys(value), null, 4) : toYaml(value);
  if (!asList) return write(objects[0]);
  const parts: string[] = [];
  for (let start = 0; start < objects.length; start += OBJECTS_BETWEEN_PAUSES) {
    if (start > 0) await new Promise((resume) => setTimeout(resume));
    parts.push(write(objects.slice(start, start + OBJECTS_BETWEEN_PAUSES)));
  }
  const empty = write({
    apiVersion: "v1",
    items: [],
    kind: "List",
    metadata: { resourceVersion: "" },
  });
  if (parts.length === 0) return empty;
  const inside = (array: string) => array.slice(1, -2).replaceAll("\n", "\n    ");
  const items =
    format === "json" ? ` [${parts.map(inside).join(",")}\n    ]` : `\n${parts.join("\n")}`;
  return empty.replace(" []", () => items);
}

function toYaml(value: Json): string {
  return dump(withSortedKeys(value), {
    lineWidth: -1,
    noRefs: true,
    seqNoIndent: true,
    quoteStyle: "double",
  }).trimEnd();
}
