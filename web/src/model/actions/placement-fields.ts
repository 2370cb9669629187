// The parts of a pod's form that say where it may run, and the spec that they stand for.
import type { Manifest } from "../../engine/scenario.ts";
import { choices, filled, words } from "./form.ts";
import type { Control, Field, Row, Values } from "./form.ts";
import { EFFECTS } from "./node-forms.ts";
import { HOST_LABEL, ZONE_LABEL } from "./node-traits.ts";

const WEIGHT: Control = { name: "weight", label: "Weight", placeholder: "required" };
const TOPOLOGY: Control = {
  name: "topologyKey",
  label: "Topology",
  options: [
    [HOST_LABEL, "Node"],
    [ZONE_LABEL, "Zone"],
  ],
};
const PEERS: Control = { name: "labels", label: "Pods labelled", placeholder: "as this one" };

export function tolerationsField(rows: Row[] = []): Field {
  return {
    name: "tolerations",
    label: "Tolerations",
    blamedFor: /\.tolerations/,
    list: {
      add: "Add a toleration",
      columns: [
        { name: "key", label: "Key", placeholder: "any" },
        { name: "operator", label: "Operator", options: [["", "Equal"], ...choices("Gt", "Lt")] },
        { name: "value", label: "Value", placeholder: "any" },
        { name: "effect", label: "Effect", options: [...EFFECTS, ["", "Any"]] },
      ],
      rows,
    },
  };
}

export const NODE_FIELDS: Field[] = [
  {
    name: "nodeSelector",
    label: "Node selector",
    placeholder: "disk=ssd",
    wide: true,
    blamedFor: /\.nodeSelector(\.|$)/,
  },
  {
    name: "nodeAffinity",
    label: "Node affinity",
    hint: "All required rules must hold. A weight from 1 to 100 makes a rule a preference.",
    blamedFor: /\.nodeAffinity/,
    list: {
      add: "Add a node rule",
      columns: [
        { name: "key", label: "Label" },
        {
          name: "operator",
          label: "Operator",
          options: choices("In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"),
        },
        { name: "values", label: "Values" },
        WEIGHT,
      ],
    },
  },
  tolerationsField(),
];

export const NEIGHBOUR_FIELDS: Field[] = [
  {
    name: "podAffinity",
    label: "Pod affinity",
    hint: "A weight from 1 to 100 makes a rule a preference.",
    blamedFor: /\.pod(Anti)?Affinity/,
    list: {
      add: "Add a pod rule",
      columns: [
        {
          name: "kind",
          label: "Place",
          options: [
            ["podAntiAffinity", "Away from"],
            ["podAffinity", "Near"],
          ],
        },
        PEERS,
        TOPOLOGY,
        WEIGHT,
      ],
    },
  },
  {
    name: "spread",
    label: "Topology spread",
    blamedFor: /\.topologySpreadConstraints/,
    list: {
      add: "Add a spread constraint",
      columns: [
        PEERS,
        { ...TOPOLOGY, value: ZONE_LABEL },
        { name: "maxSkew", label: "Max skew", value: "1" },
        { name: "when", label: "Otherwise", options: choices("DoNotSchedule", "ScheduleAnyway") },
      ],
    },
  },
];

export function tolerations(values: Values): Manifest[] {
  return values
    .rows("tolerations")
    .map(({ key, operator, value, effect }) =>
      filled({ key, operator: operator || (value ? "Equal" : "Exists"), value, effect }),
    );
}

/** `labels` are the pod's own, which a rule selects unless it names others. */
export function placement(values: Values, labels: Manifest): Manifest {
  const peers = (field: string, row: Row) => ({
    matchLabels: row.labels ? values.pairs(field, row.labels) : labels,
  });
  const podRules = (kind: string) => {
    const rows = values.rows("podAffinity").filter((row) => row.kind === kind);
    const term = (row: Row) => ({
      labelSelector: peers("podAffinity", row),
      topologyKey: row.topologyKey,
    });
    return filled({
      requiredDuringSchedulingIgnoredDuringExecution: rows.filter(isRequired).map(term),
      preferredDuringSchedulingIgnoredDuringExecution: rows.filter(isPreferred).map((row) => ({
        weight: values.integer("podAffinity", row.weight),
        podAffinityTerm: term(row),
      })),
    });
  };
  return filled({
    nodeSelector: values.pairs("nodeSelector"),
    tolerations: tolerations(values),
    affinity: filled({
      nodeAffinity: nodeAffinity(values),
      podAffinity: podRules("podAffinity"),
      podAntiAffinity: podRules("podAntiAffinity"),
    }),
    topologySpreadConstraints: values.rows("spread").map((row) => ({
      maxSkew: values.integer("spread", row.maxSkew),
      topologyKey: row.topologyKey,
      whenUnsatisfiable: row.when,
      labelSelector: peers("spread", row),
    })),
  });
}

function nodeAffinity(values: Values): Manifest {
  const rows = values.rows("nodeAffinity");
  const expression = (row: Row) =>
    filled({ key: row.key, operator: row.operator, values: words(row.values) });
  const required = rows.filter(isRequired).map(expression);
  return filled({
    requiredDuringSchedulingIgnoredDuringExecution: required.length
      ? { nodeSelectorTerms: [{ matchExpressions: required }] }
      : undefined,
    preferredDuringSchedulingIgnoredDuringExecution: rows.filter(isPreferred).map((row) => ({
      weight: values.integer("nodeAffinity", row.weight),
      preference: { matchExpressions: [expression(row)] },
    })),
  });
}

function isRequired({ weight }: Row): boolean {
  return weight === "";
}

function isPreferred(row: Row): boolean {
  return !isRequired(row);
}
