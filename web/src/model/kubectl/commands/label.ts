import { CHOOSERS, EVERYWHERE, PREVIEW, type Call, type Command } from "../command.ts";
import { fail } from "../failure.ts";
import { map, nested, own, show } from "../json.ts";
import { parsePairs } from "../manifests.ts";
import { pairs } from "../selectors.ts";
import { findToChange, inBrief } from "../targets.ts";

const FLAGS = [
  "--overwrite",
  "--list",
  ...CHOOSERS,
  "--field-selector=FIELDS",
  EVERYWHERE,
  ...PREVIEW,
];

export const label: Command = {
  name: "label",
  summary: "Set or remove labels",
  examples: ["node node-a disk=ssd", "node node-a disk=hdd --overwrite", "pod web tier-"],
  flags: FLAGS,
  takes: "any",
  async run(call) {
    if (call.flags.on("list")) return listAll(call, "metadata.labels");
    const { objects, removed, changed } = await edit(
      call,
      "label",
      (taken) => `${taken}, and --overwrite is false`,
    );
    for (const object of objects) {
      const absent = removed.filter(
        (key) => own(map(object, "metadata.labels"), key) === undefined,
      );
      for (const key of absent) call.print(`label "${key}" not found.`);
      const outcome = absent.length < removed.length ? "unlabeled" : "labeled";
      call.report(object, changed.has(object) ? outcome : "not labeled");
    }
  },
};

export const annotate: Command = {
  name: "annotate",
  summary: "Set or remove annotations",
  examples: ["pod web owner=shop"],
  flags: FLAGS,
  takes: "any",
  async run(call) {
    if (call.flags.on("list")) return listAll(call, "metadata.annotations");
    const complaint = "--overwrite is false but found the following declared annotation(s)";
    const { objects } = await edit(call, "annotation", (taken) => `${complaint}: ${taken}`);
    for (const object of objects) call.report(object, "annotated");
  },
};

/** Parts the arguments that name objects from the changes after them. */
export function splitChanges(args: string[], isChange: RegExp): [string[], string[]] {
  const first = args.findIndex((arg) => isChange.test(arg));
  return first < 0 ? [args, []] : [args.slice(0, first), args.slice(first)];
}

async function listAll(call: Call, path: string): Promise<void> {
  for (const object of await findToChange(call, call.flags.args))
    call.print(pairs(map(object, path)).join("\n"));
}

async function edit(call: Call, noun: "label" | "annotation", conflict: (taken: string) => string) {
  const [names, changes] = splitChanges(call.flags.args, /=|.-$/);
  if (changes.length === 0) fail(`at least one ${noun} update is required`);
  const isRemoval = (change: string) => /^[^=]+-$/.test(change);
  const removed = changes.filter(isRemoval).map((change) => change.slice(0, -1));
  const set = parsePairs(
    changes.filter((change) => !isRemoval(change)),
    (change) => `all resources must be specified before ${noun} changes: ${change}`,
  );
  if (removed.some((key) => Object.hasOwn(set, key))) {
    fail(
      `can not both modify and remove ${noun === "label" ? "a" : "an"} ${noun} in the same command`,
    );
  }
  const path = `metadata.${noun}s`;
  const patch = nested(path, { ...set, ...Object.fromEntries(removed.map((key) => [key, null])) });
  // So that a key which was not typed here is known again.
  call.cluster.learn("Node", patch);
  const objects = await findToChange(call, names);
  const updates = await Promise.all(
    objects.map(async (object) => {
      for (const [key, value] of call.flags.on("overwrite") ? [] : Object.entries(set)) {
        const old = own(map(object, path), key) ?? value;
        if (old !== value) fail(conflict(`'${key}' already has a value (${show(old)})`));
      }
      return call.cluster.stepsFor(object, { type: "merge", patch });
    }),
  );
  await call.act(`${noun === "label" ? "Label" : "Annotate"} ${inBrief(objects)}`, updates.flat());
  const changed = new Set(objects.filter((_, index) => updates[index].length));
  return { objects, removed, changed };
}
