import { byName } from "../../../base/by-name.ts";
import type { Manifest } from "../../../engine/scenario.ts";
import { EVERYWHERE, SELECTOR, type Call, type Command } from "../command.ts";
import { unsupported } from "../failure.ts";
import { at, map, nameOf, namespaceOf, own, show } from "../json.ts";
import { fullName, type Kind } from "../kinds.ts";
import { columnsOf, type Columns } from "../print/columns.ts";
import { table } from "../print/layout.ts";
import { checkFormat, FORMATS, printObjects } from "../print/objects.ts";
import { isQuantity, parseQuantity } from "../print/quantity.ts";
import { labelsText } from "../selectors.ts";
import { find, noneFound, refuseMissing } from "../targets.ts";

export const get: Command = {
  name: "get",
  summary: "List objects, or print them whole",
  examples: ["pods -o wide", "nodes -L topology.kubernetes.io/zone", "pod/web -o yaml"],
  flags: [
    "-o, --output=wide|yaml|json|name",
    EVERYWHERE,
    SELECTOR,
    "--field-selector=FIELDS",
    "-L, --label-columns=KEYS",
    "--sort-by=PATH",
    "--show-labels",
    "--no-headers",
    "--ignore-not-found",
  ],
  takes: "any",
  readsOnly: true,
  async run(call) {
    const { flags, print } = call;
    const format = flags.text("output") ?? "";
    checkFormat(format, ["wide", ...FORMATS]);
    const found = await find(call, flags.args);
    const { kinds, named, missing } = found;
    const objects = sorted(found.objects, flags.text("sort-by"));
    if (FORMATS.includes(format)) {
      const asList = !named || objects.length + missing.length > 1;
      if (asList || objects.length) print(await printObjects(objects, format, asList));
    } else if (objects.length > 0) {
      const tables = kinds.map((kind) => tableOf(call, kind, objects, kinds.length > 1));
      print(tables.filter(Boolean).join(flags.on("no-headers") ? "\n" : "\n\n"));
    } else if (!named && !flags.on("ignore-not-found")) {
      call.warn(noneFound(call, kinds));
    }
    refuseMissing(call, found);
  },
};

export const apiResources: Command = {
  name: "api-resources",
  summary: "List the types of object that are modelled",
  examples: [""],
  flags: [],
  readsOnly: true,
  run({ print, kinds }) {
    const rows = kinds
      .filter(({ modelled }) => modelled)
      .map(({ plural, shortName = "", apiVersion, namespaced, kind }) => [
        ...[plural, shortName, apiVersion, String(namespaced), kind],
      ]);
    print(table([["NAME", "SHORTNAMES", "APIVERSION", "NAMESPACED", "KIND"], ...rows]));
    return Promise.resolve();
  },
};

function sorted(objects: Manifest[], by: string | undefined): Manifest[] {
  if (!by) return objects;
  const [, path] = /^\{?\.?([\w.]+)\}?$/.exec(by) ?? [];
  if (!path) unsupported(`--sort-by=${by}`, "Give a plain path, such as .spec.nodeName.");
  return objects.toSorted((a, b) => {
    const [first, second] = [at(a, path), at(b, path)];
    return isQuantity(first) && isQuantity(second)
      ? parseQuantity(first) - parseQuantity(second)
      : byName(show(first), show(second));
  });
}

function tableOf({ flags, cluster }: Call, kind: Kind, all: Manifest[], withKind: boolean): string {
  const objects = all.filter((object) => object.kind === kind.kind);
  if (objects.length === 0) return "";
  const labels = (object: Manifest) => map(object, "metadata.labels");
  const name = (object: Manifest) => (withKind ? fullName(object) : nameOf(object)) + mark(object);
  const columns = Object.entries<Columns[string]>({
    ...(kind.namespaced && flags.on("all-namespaces") && { NAMESPACE: namespaceOf }),
    ...(kind.kind !== "Event" && { NAME: name }),
    ...columnsOf(kind.kind, flags.text("output") === "wide"),
  });
  for (const key of flags.list("label-columns")) {
    columns.push([key.replace(/.*\//, "").toUpperCase(), (one) => show(own(labels(one), key))]);
  }
  if (flags.on("show-labels")) columns.push(["LABELS", (one) => labelsText(labels(one))]);
  const now = cluster.now();
  const rows = objects.map((object) => columns.map(([, cell]) => cell(object, now)));
  return table(flags.on("no-headers") ? rows : [columns.map(([title]) => title), ...rows]);
}

function mark(object: Manifest): string {
  const flag = map(object, "metadata.annotations")["storageclass.kubernetes.io/is-default-class"];
  return object.kind === "StorageClass" && flag === "true" ? " (default)" : "";
}
