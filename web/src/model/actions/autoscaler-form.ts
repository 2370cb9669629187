// Cluster Autoscaler's flags. The scenario's schema lists and describes them.
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { AutoscalerSettings } from "../../engine/node-groups.ts";
import { autoscaler } from "../schema/node-groups.mjs";
import { choices, type Field, FieldError, filled, type Form, type Values, words } from "./form.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

type Flag = keyof AutoscalerSettings;

const FLAGS = autoscaler.properties as Record<Flag, { description: string; type?: unknown }>;
const NAMES = Object.keys(FLAGS) as Flag[];
const MAIN: Flag[] = ["expander", "maxNodesTotal", "scaleDownUtilizationThreshold"];

export function autoscalerForm(settings: AutoscalerSettings = {}): Form {
  const field = (name: Flag): Field => ({
    name,
    label: name,
    value: [settings[name] ?? []].flat().join(", "),
    options:
      FLAGS[name].type === "boolean" ? [["", "default"], ...choices("true", "false")] : undefined,
    hint: FLAGS[name].description,
    wide: true,
    blamedFor: new RegExp(`^autoscaler\\.${name}\\b`),
  });
  const others = NAMES.filter((name) => !MAIN.includes(name));
  const isOfScaleDown = (name: Flag) => /^(scaleDown|skip|ignore)/.test(name);
  return {
    title: "The autoscaler's settings",
    submit: "Play again with these",
    hasNoCommand: true,
    fields: MAIN.map(field),
    more: [
      { title: "More on scale-up", fields: others.filter((n) => !isOfScaleDown(n)).map(field) },
      { title: "More on scale-down", fields: others.filter(isOfScaleDown).map(field) },
    ],
    action(values) {
      if (!values.typed) throw new FieldError(MAIN[0], sentence(reason("NodeGroupForm.NoChange")));
      const given = filled(Object.fromEntries(NAMES.map((name) => [name, valueOf(name, values)])));
      return { label: "Set the autoscaler's flags", steps: [], settings: { autoscaler: given } };
    },
  };
}

function valueOf(name: Flag, values: Values) {
  const text = values.text(name);
  if (!text) return undefined;
  if (name === "expander") return words(text);
  if (FLAGS[name].type === "integer") return values.integer(name);
  return FLAGS[name].type === "boolean" ? text === "true" : text;
}
