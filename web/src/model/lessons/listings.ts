// Steps and answers as a learner would type them.
import { COLLECTION_STYLE, dump, type Node, visit } from "js-yaml";
import { describeStep, toYaml } from "../actions/commands.ts";
import type { Manifest, Step } from "../../engine/scenario.ts";
import type { Attempt } from "./lesson.ts";

/** The most characters of a map or list that is put on one line, which saves scrolling. */
const SHORT = 32;

export function manifestsText(manifests: Manifest | Manifest[]): string {
  const compact = (manifest: Manifest) =>
    dump(manifest, {
      lineWidth: -1,
      noRefs: true,
      transform: (documents) => visit(documents, foldIfShort),
    });
  return [manifests].flat().map(compact).join("---\n");
}

function foldIfShort(node: Node): void {
  if (node.kind !== "mapping" && node.kind !== "sequence") return;
  const parts = node.items.flatMap((item) => ("key" in item ? [item.key, item.value] : [item]));
  const length = parts.reduce(
    (sum, part) => sum + (part.kind === "scalar" ? part.value.length + 2 : Infinity),
    0,
  );
  if (length <= SHORT) node.style = COLLECTION_STYLE.FLOW;
}

/** Manifests and commands. A step that only waits has neither. */
export function stepsText(steps: Step[]): string {
  const commandOf = (step: Step) => describeStep(step).command?.replace(/^/gm, "$ ").concat("\n");
  return steps
    .map((step) => (step.apply ? `${manifestsText(step.apply)}\n` : commandOf(step)))
    .join("");
}

export function attemptText({ edit, steps = [], scheduler, plugins = [] }: Attempt): string {
  return [
    edit && manifestsText(edit),
    stepsText(steps),
    scheduler && toYaml(scheduler),
    ...plugins.map((plugin) => plugin.code ?? toYaml(plugin)),
  ]
    .filter(Boolean)
    .join("\n");
}
