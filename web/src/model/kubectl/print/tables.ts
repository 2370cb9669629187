// The tables of `kubectl get`.
import type { Manifest } from "../../../engine/scenario.ts";
import { fail } from "../failure.ts";
import type { Flags } from "../flags.ts";
import { goText, map, nameOf, namespaceOf, own, show } from "../json.ts";
import { compilePath } from "../jsonpath/paths.ts";
import { fullName, type Kind } from "../kinds.ts";
import { labelsText } from "../selectors.ts";
import { columnsOf, type Columns } from "./columns.ts";
import { formatOf } from "./objects.ts";

export type Column = [title: string, cell: Columns[string]];

export function usualColumns(flags: Flags, kind: Kind, withKind: boolean): Column[] {
  const labels = (object: Manifest) => map(object, "metadata.labels");
  const name = (object: Manifest) => (withKind ? fullName(object) : nameOf(object)) + mark(object);
  const columns = Object.entries<Columns[string]>({
    ...(kind.namespaced && flags.on("all-namespaces") && { NAMESPACE: namespaceOf }),
    ...(kind.kind !== "Event" && { NAME: name }),
    ...columnsOf(kind.kind, formatOf(flags).name === "wide"),
  });
  for (const key of flags.list("label-columns")) {
    columns.push([key.replace(/.*\//, "").toUpperCase(), (one) => show(own(labels(one), key))]);
  }
  if (flags.on("show-labels")) columns.push(["LABELS", (one) => labelsText(labels(one))]);
  return columns;
}

/** `NAME:.metadata.name,NODE:.spec.nodeName`. */
export function customColumns(spec: string): Column[] {
  if (!spec) fail("custom-columns format specified but no custom columns given");
  return spec
    .split(",")
    .filter(Boolean)
    .map((column) => {
      const [, title, path] =
        /^([^:]*):(.*)$/s.exec(column) ??
        fail(`unexpected custom-columns spec: ${column}, expected <header>:<json-path-expr>`);
      const find = path ? compilePath(path) : () => [];
      return [
        title,
        (object) => {
          const found = find(object);
          return found.length ? found.map(goText).join(",") : "<none>";
        },
      ];
    });
}

function mark(object: Manifest): string {
  const flag = map(object, "metadata.annotations")["storageclass.kubernetes.io/is-default-class"];
  return object.kind === "StorageClass" && flag === "true" ? " (default)" : "";
}
