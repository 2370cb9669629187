import { byName } from "../../../base/by-name.ts";
import type { Manifest } from "../../../engine/scenario.ts";
import type { Moment } from "../cluster.ts";
import { EVERYWHERE, FILENAME, SELECTOR, type Call, type Command } from "../command.ts";
import { fail, misuse } from "../failure.ts";
import { show, text } from "../json.ts";
import { compilePath } from "../jsonpath/paths.ts";
import { table } from "../print/layout.ts";
import { formatOf, printerFor, printList } from "../print/objects.ts";
import { isQuantity, parseQuantity } from "../print/quantity.ts";
import { customColumns, usualColumns, type Column } from "../print/tables.ts";
import { find, noneFound, noType, refuseMissing, type Found } from "../targets.ts";

const TABLES = ["wide", "custom-columns"];

/** An object as it was seen at some time. */
type Sighting = { object: Manifest; now: number };

export const get: Command = {
  name: "get",
  summary: "List objects, or print them whole",
  examples: [
    "pods -o wide",
    "nodes -L topology.kubernetes.io/zone",
    "pod/web -o yaml > pod.yaml",
    "pods -A --field-selector spec.nodeName=node-a --sort-by=.spec.priority",
    "nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints",
    String.raw`pods -o jsonpath='{range .items[*]}{.metadata.name} {.spec.nodeName}{"\n"}{end}'`,
  ],
  flags: [
    "-o, --output=wide|yaml|json|name|jsonpath=|jsonpath-as-json=|custom-columns=",
    "--template=JSONPATH",
    EVERYWHERE,
    SELECTOR,
    "--field-selector=FIELDS",
    FILENAME,
    "-L, --label-columns=KEYS",
    "--sort-by=PATH",
    "--show-labels",
    "--show-kind",
    "--no-headers",
    "--ignore-not-found",
    "-w, --watch",
  ],
  takes: "any",
  readsOnly: true,
  watches: (flags) => flags.on("watch"),
  async run(call) {
    const { flags, cluster, write } = call;
    if (flags.args.length === 0 && !flags.text("filename")) refuseNoType(call);
    const format = formatOf(flags);
    if (flags.on("show-labels") && !["", "wide"].includes(format.name))
      fail(`--show-labels option cannot be used with ${format.name} printer`);
    const printer = printerFor(flags, TABLES);
    const custom = format.name === "custom-columns" ? customColumns(format.argument) : undefined;
    const found = await find(call, flags.args);
    const { kinds, named, missing } = found;
    const objects = sorted(found.objects, flags.text("sort-by"));
    const seen = objects.map((object) => ({ object, now: cluster.now() }));
    if (flags.on("watch") && missing.length === 0) seen.push(...(await changes(call, found)));
    if (printer && flags.on("watch")) {
      write(seen.map(({ object }) => printer(object)).join(format.name === "yaml" ? "---\n" : ""));
    } else if (printer) {
      if (!named || objects.length + missing.length > 1) write(await printList(objects, printer));
      else if (objects.length) write(printer(objects[0]));
    } else if (custom) {
      if (seen.length || !named) call.print(tableOf(call, custom, seen));
    } else if (seen.length > 0) {
      const withKind = kinds.length > 1 || flags.on("show-kind");
      const tables = kinds.flatMap((kind) => {
        const rows = seen.filter(({ object }) => object.kind === kind.kind);
        return rows.length ? tableOf(call, usualColumns(flags, kind, withKind), rows) : [];
      });
      call.print(tables.join(flags.on("no-headers") ? "\n" : "\n\n"));
    } else if (!named && !flags.on("ignore-not-found")) {
      call.warn(noneFound(call, kinds));
    }
    refuseMissing(call, found);
    if (flags.on("watch"))
      call.note("The watch has ended: nothing changes until your next command.");
  },
};

function refuseNoType({ warn }: Call): never {
  warn(`${noType("get")}\n`);
  const advice =
    'Use "kubectl explain <resource>" for a detailed description of that resource (e.g. kubectl explain pods).';
  misuse("get", `Required resource not specified.\n${advice}`);
}

/** What a watch would print while the rest of the latest action plays. */
async function changes(call: Call, { kinds, objects }: Found): Promise<Sighting[]> {
  if (kinds.length > 1) fail("you may only specify a single resource type");
  const byKey = (all: Manifest[]) =>
    new Map(all.map((one) => [text(one, "metadata.uid") || text(one, "metadata.name"), one]));
  const seen: Sighting[] = [];
  let before = byKey(objects);
  const look = async (moment: Moment) => {
    const after = byKey((await find(call, call.flags.args, moment)).objects);
    const changed = [...after].filter(([key, one]) => show(one) !== show(before.get(key)));
    const gone = [...before].filter(([key]) => !after.has(key));
    for (const [, object] of [...changed, ...gone]) seen.push({ object, now: moment.now() });
    before = after;
  };
  for (const moment of call.cluster.momentsToCome()) await look(moment);
  call.cluster.skipToEnd();
  return seen;
}

function sorted(objects: Manifest[], by: string | undefined): Manifest[] {
  if (!by) return objects;
  const find = compilePath(by);
  const keyed = objects.map((object) => ({ object, key: find(object).at(0) }));
  if (objects.length > 1 && keyed.every(({ key }) => key === undefined))
    fail(
      `couldn't find any field with path "{${by.replace(/^\{?\.?|\}$/g, "").replace(/^/, ".")}}" in the list of objects`,
    );
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === undefined || b === undefined)
      return Number(b === undefined) - Number(a === undefined);
    return isQuantity(a) && isQuantity(b)
      ? parseQuantity(a) - parseQuantity(b)
      : byName(show(a), show(b));
  });
  return keyed.map(({ object }) => object);
}

function tableOf({ flags }: Call, columns: Column[], seen: Sighting[]): string {
  const rows = seen.map(({ object, now }) => columns.map(([, cell]) => cell(object, now)));
  return table(flags.on("no-headers") ? rows : [columns.map(([title]) => title), ...rows]);
}
