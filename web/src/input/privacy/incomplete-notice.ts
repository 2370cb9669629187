import { reasonsIn, sentence } from "../../base/reason.ts";
import type { Json, Manifest } from "../../engine/scenario.ts";
import { fieldName, type Path } from "../text.ts";
import { fields, isMapping } from "../values.ts";
import english from "./incomplete-notice.txt";
import { STAND_IN } from "./stand-ins.ts";

const reason = reasonsIn(english);

/** A YAML comment that says what a manifest lacks, for whoever is about to apply it. Often empty. */
export function incompleteNotice(object: Manifest): string {
  // Of an object from a cluster, fields are dropped without a stand-in.
  if (fields(object.metadata).uid) return `# ${sentence(reason("Incomplete.FromCluster"))}\n`;
  const places = new Set(standInsAt(object, []).map((path) => `#   ${fieldName(inBrief(path))}\n`));
  if (places.size === 0) return "";
  return `# ${sentence(reason("Incomplete.PrivateValues"))}\n${[...places].join("")}`;
}

/** A list inside a list, such as a container's `env`, is named once. */
function inBrief(path: Path): Path {
  const [, second] = path.flatMap((key, at) => (typeof key === "number" ? at : []));
  return path.slice(0, second);
}

function standInsAt(value: Json, path: Path): Path[] {
  if (Array.isArray(value)) return value.flatMap((item, at) => standInsAt(item, [...path, at]));
  if (!isMapping(value)) return STAND_IN.test(String(value)) ? [path] : [];
  const hasLostKeys = Object.keys(value).some(
    (key) => STAND_IN.test(key) || key.startsWith("schedscope.dev/removed"),
  );
  if (hasLostKeys) return [path];
  return Object.entries(value).flatMap(([key, field]) => standInsAt(field, [...path, key]));
}
