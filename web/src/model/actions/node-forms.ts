import { sentencesIn } from "../../base/reason.ts";
import type { NodeView, Taint, View } from "../../engine/protocol.ts";
import type { Manifest } from "../../engine/scenario.ts";
import { fields } from "../../input/values.ts";
import { kubectl } from "./commands.ts";
import { actionOf, changes, choices, FieldError, filled, freeName } from "./form.ts";
import { labelValue, pairsText } from "./form.ts";
import type { Field, Form, Values } from "./form.ts";
import { HOST_LABEL, taintText, ZONE_LABEL } from "./node-traits.ts";
import english from "./forms.txt";

const say = sentencesIn(english);

export const EFFECTS = choices("NoSchedule", "PreferNoSchedule", "NoExecute");

/** A kubelet sets them, and many charts select on them. */
const PLATFORM = { "kubernetes.io/os": "linux", "kubernetes.io/arch": "amd64" };

export function newNodeForm({ nodes }: View): Form {
  const names = nodes.map(({ name }) => name);
  const zones = [...new Set(nodes.flatMap(({ zone }) => zone ?? []))];
  return {
    title: say("FormTitle.NewNode"),
    submit: say("Submit.Node"),
    fields: [
      {
        name: "name",
        label: say("Ask.Name"),
        value: freeName("node", names),
        blamedFor: /metadata\.name/,
      },
      { name: "zone", label: say("Ask.Zone"), suggestions: zones, blamedFor: /labels.*\/zone/ },
      {
        name: "cordoned",
        label: say("Ask.TakesNewPods"),
        options: [
          ["", say("Ask.Yes")],
          ["no", say("Ask.NoCordoned")],
        ],
      },
      ...sizeFields({ cpu: "4", memory: "16Gi", pods: "110" }),
      {
        ...labelsField({}),
        madeFrom: "name",
        hint: say("Ask.NodeLabelsHint"),
      },
      taintsField([]),
    ],
    action(values) {
      const name = values.required("name");
      if (names.includes(name)) throw new FieldError("name", say("Entry.NameTaken", { name }));
      const zone = filled({ [ZONE_LABEL]: values.text("zone") });
      const usual = { [HOST_LABEL]: labelValue(name), ...PLATFORM };
      const node = filled({
        apiVersion: "v1",
        kind: "Node",
        metadata: { name, labels: { ...usual, ...zone, ...values.pairs("labels") } },
        spec: filled({
          unschedulable: values.text("cordoned") ? true : undefined,
          taints: values.rows("taints").map(filled),
        }),
        status: { capacity: size(values), allocatable: size(values) },
      });
      return actionOf({ apply: node }, say("Deed.Create", { name }));
    },
  };
}

export function taintForm({ name, taints }: NodeView): Form {
  const target = { kind: "Node", name };
  return {
    title: say("FormTitle.Taints", { name }),
    submit: say("Submit.Taints"),
    fields: [taintsField(taints.length ? taints : [{ key: "", effect: "NoSchedule" }])],
    action(values) {
      const rows = values.rows("taints").filter(({ key, value }) => key || value);
      const wanted = rows.map(({ key, value, effect }) => ({ key, value, effect }));
      const stays = (old: Taint) =>
        wanted.some(({ key, effect }) => key === old.key && effect === old.effect);
      const words = [
        ...wanted.map(taintText).filter((text) => !taints.map(taintText).includes(text)),
        ...taints.filter((old) => !stays(old)).map(({ key, effect }) => `${key}:${effect}-`),
      ];
      if (words.length === 0) throw new FieldError("taints", say("Entry.NoTaintChange"));
      return {
        label: say("Deed.Taint", { name }),
        steps: [{ patch: { ...target, merge: { spec: { taints: wanted.map(filled) } } } }],
        command: kubectl("taint", target, ...words, "--overwrite"),
      };
    },
  };
}

export function resizeNodeForm(name: string, manifest: Manifest): Form {
  const allocatable = fields(fields(manifest.status).allocatable);
  return {
    title: say("FormTitle.Allocatable", { name }),
    submit: say("Submit.Resize"),
    fields: sizeFields(allocatable),
    action(values) {
      const changed = changes(allocatable, size(values));
      const merge = { status: { capacity: changed, allocatable: changed } };
      return actionOf({ patch: { kind: "Node", name, merge } }, say("Deed.Resize", { name }));
    },
  };
}

export function labelsField(labels: Manifest): Field {
  return {
    name: "labels",
    label: say("Ask.Labels"),
    value: pairsText(labels),
    hint: say("Ask.LabelsHint"),
    wide: true,
    blamedFor: /metadata\.labels|spec\.selector/,
  };
}

export function amountFields({ cpu, memory, ...others }: Manifest): Field[] {
  const text = (value: unknown) =>
    typeof value === "string" || typeof value === "number" ? `${value}` : "";
  return [
    { name: "cpu", label: "CPU", value: text(cpu), blamedFor: /\.cpu$/ },
    { name: "memory", label: say("Ask.Memory"), value: text(memory), blamedFor: /\.memory$/ },
    {
      name: "others",
      label: say("Ask.OtherResources"),
      value: pairsText(others),
      placeholder: "nvidia.com/gpu=1",
      blamedFor: /\.(resources|capacity|allocatable)\.(?!pods$)/,
    },
  ];
}

export function amounts(values: Values): Manifest {
  return filled({
    cpu: values.text("cpu"),
    memory: values.text("memory"),
    ...values.pairs("others"),
  });
}

export function sizeFields({ pods, ...rest }: Manifest): Field[] {
  const [cpu, memory, others] = amountFields(rest);
  const value = typeof pods === "string" ? pods : "";
  const slots = { name: "pods", label: say("Ask.PodSlots"), value, blamedFor: /\.pods$/ };
  return [cpu, memory, slots, { ...others, wide: true }];
}

export function size(values: Values): Manifest {
  return filled({ ...amounts(values), pods: values.text("pods") });
}

export function taintsField(taints: Taint[]): Field {
  return {
    name: "taints",
    label: say("Ask.Taints"),
    blamedFor: /spec\.taints/,
    list: {
      add: say("Ask.AddATaint"),
      columns: [
        { name: "key", label: say("Ask.Key") },
        { name: "value", label: say("Ask.Value") },
        { name: "effect", label: say("Ask.Effect"), options: EFFECTS },
      ],
      rows: taints.map(({ key, value = "", effect }) => ({ key, value, effect })),
    },
  };
}
