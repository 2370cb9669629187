// The parts of a pod's form that say where it may run, and the spec that they stand for.
import { sentencesIn } from "../../base/reason.ts";
import type { Manifest } from "../../engine/scenario.ts";
import { choices, filled, words } from "./form.ts";
import type { Control, Field, Row, Values } from "./form.ts";
import { EFFECTS } from "./node-forms.ts";
import { HOST_LABEL, ZONE_LABEL } from "./node-traits.ts";
import english from "./forms.txt";

const say = sentencesIn(english);

const weightColumn = (): Control => ({
  name: "weight",
  label: say("Ask.Weight"),
  placeholder: say("Ask.Required"),
});
const topologyColumn = (): Control => ({
  name: "topologyKey",
  label: say("Ask.Topology"),
  options: [
    [HOST_LABEL, say("Ask.Node")],
    [ZONE_LABEL, say("Ask.Zone")],
  ],
});
const peersColumn = (): Control => ({
  name: "labels",
  label: say("Ask.PodsLabelled"),
  placeholder: say("Ask.AsThisOne"),
});

export function tolerationsField(rows: Row[] = []): Field {
  return {
    name: "tolerations",
    label: say("Ask.Tolerations"),
    blamedFor: /\.tolerations/,
    list: {
      add: say("Ask.AddAToleration"),
      columns: [
        { name: "key", label: say("Ask.Key"), placeholder: say("Ask.AnyText") },
        {
          name: "operator",
          label: say("Ask.Operator"),
          options: [["", "Equal"], ...choices("Gt", "Lt")],
        },
        { name: "value", label: say("Ask.Value"), placeholder: say("Ask.AnyText") },
        {
          name: "effect",
          label: say("Ask.Effect"),
          options: [...EFFECTS, ["", say("Ask.AnyEffect")]],
        },
      ],
      rows,
    },
  };
}

export const nodeFields = (): Field[] => [
  {
    name: "nodeSelector",
    label: say("Ask.NodeSelector"),
    placeholder: "disk=ssd",
    wide: true,
    blamedFor: /\.nodeSelector(\.|$)/,
  },
  {
    name: "nodeAffinity",
    label: say("Ask.NodeAffinity"),
    hint: say("Ask.NodeAffinityHint"),
    blamedFor: /\.nodeAffinity/,
    list: {
      add: say("Ask.AddANodeRule"),
      columns: [
        { name: "key", label: say("Ask.Label") },
        {
          name: "operator",
          label: say("Ask.Operator"),
          options: choices("In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"),
        },
        { name: "values", label: say("Ask.Values") },
        weightColumn(),
      ],
    },
  },
  tolerationsField(),
];

export const neighbourFields = (): Field[] => [
  {
    name: "podAffinity",
    label: say("Ask.PodAffinity"),
    hint: say("Ask.PodAffinityHint"),
    blamedFor: /\.pod(Anti)?Affinity/,
    list: {
      add: say("Ask.AddAPodRule"),
      columns: [
        {
          name: "kind",
          label: say("Ask.Place"),
          options: [
            ["podAntiAffinity", say("Ask.AwayFrom")],
            ["podAffinity", say("Ask.Near")],
          ],
        },
        peersColumn(),
        topologyColumn(),
        weightColumn(),
      ],
    },
  },
  {
    name: "spread",
    label: say("Ask.TopologySpread"),
    blamedFor: /\.topologySpreadConstraints/,
    list: {
      add: say("Ask.AddASpreadConstraint"),
      columns: [
        peersColumn(),
        { ...topologyColumn(), value: ZONE_LABEL },
        { name: "maxSkew", label: say("Ask.MaxSkew"), value: "1" },
        {
          name: "when",
          label: say("Ask.Otherwise"),
          options: choices("DoNotSchedule", "ScheduleAnyway"),
        },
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
