import { filled } from "../../actions/form.ts";
import type { Json, Manifest } from "../../../engine/scenario.ts";
import { PREVIEW, SELECTOR, type Command } from "../command.ts";
import { fail, misuse } from "../failure.ts";
import { at, list, nameOf, nested } from "../json.ts";
import { findKind } from "../kinds.ts";
import { findToChange, inBrief } from "../targets.ts";
import { splitChanges } from "./label.ts";

interface Change {
  key: string;
  value: string;
  effect: string;
  removes: boolean;
}

export const taint: Command = {
  name: "taint",
  summary: "Add or remove a node's taints",
  examples: ["node node-a team=db:NoSchedule", "node node-a team-"],
  flags: ["--overwrite", SELECTOR, "--all", ...PREVIEW],
  hidesDryRun: true,
  takes: ["nodes"],
  async run(call) {
    const [names, words] = splitChanges(call.flags.args, /[=:]|.-$/);
    if (words.length === 0) fail("at least one taint update is required");
    const changes = words.map(parseChange);
    for (const name of names.filter((word, index) => index === 0 || word.includes("/"))) {
      const [type] = name.split("/");
      if (findKind(call.kinds, type)?.kind !== "Node") {
        fail(`invalid resource type ${type}, only node types are supported`);
      }
    }
    const overwrites = call.flags.on("overwrite");
    const nodes = await findToChange(call, names);
    const updates = await Promise.all(
      nodes.map(async (node) => {
        const patch = nested("spec.taints", changed(node, changes, overwrites));
        return call.cluster.stepsFor(node, { type: "merge", patch });
      }),
    );
    await call.act(`Change the taints of ${inBrief(nodes)}`, updates.flat());
    const [removes, adds] = [true, false].map((so) => changes.some((one) => one.removes === so));
    const outcome = overwrites || (adds && removes) ? "modified" : adds ? "tainted" : "untainted";
    for (const node of nodes) call.report(node, outcome);
  },
};

function parseChange(word: string): Change {
  const removes = word.endsWith("-");
  const spec = removes ? word.slice(0, -1) : word;
  const [, key, value = "", effect = ""] = /^([^=:]+)(?:=([^=:]*))?(?::([^:]*))?$/.exec(spec) ?? [];
  if (!key || (!effect && (!removes || value))) {
    misuse("taint", `invalid taint spec: ${spec}; write KEY=VALUE:EFFECT, or KEY- to remove one`);
  }
  if (effect && !["NoSchedule", "PreferNoSchedule", "NoExecute"].includes(effect)) {
    misuse("taint", `invalid taint effect: ${effect}, unsupported taint effect`);
  }
  return { key, value, effect, removes };
}

/** New taints go first, as they do with kubectl. */
function changed(node: Manifest, changes: Change[], overwrites: boolean): Json[] {
  const old = list(node, "spec.taints");
  const concerns = (taint: Json, { key, effect }: Change) =>
    at(taint, "key") === key && (!effect || at(taint, "effect") === effect);
  for (const change of changes) {
    const { key, effect, removes } = change;
    const present = old.some((taint) => concerns(taint, change));
    if (removes && !present) fail(`taint "${key}${effect && `:${effect}`}" not found`);
    if (!removes && present && !overwrites) {
      fail(
        `node ${nameOf(node)} already has ${key} taint(s) with same effect(s) and --overwrite is false`,
      );
    }
  }
  return [
    ...changes
      .filter(({ removes }) => !removes)
      .map(({ key, value, effect }) => filled({ key, value, effect })),
    ...old.filter((taint) => !changes.some((change) => concerns(taint, change))),
  ];
}
