// A NodeGroup: a new one, a change to one, and its upgrade.
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { InstanceShape } from "../../engine/node-groups.ts";
import type { Json, Manifest } from "../../engine/scenario.ts";
import { fields, isMapping } from "../../input/values.ts";
import type { Run } from "../store/run.ts";
import type { Action, Store } from "../store/store.ts";
import { actionOf, FieldError, filled, freeName, Values, words } from "./form.ts";
import type { Field, Form } from "./form.ts";
import { labelsField, size, sizeFields, taintsField } from "./node-forms.ts";
import { items, nameField } from "./pod-forms.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const API_VERSION = "schedscope/v1";
const USUAL = { size: 3, min: 3, max: 10, zones: ["a", "b", "c"], shape: "m5.xlarge" };

/** At the store's position. */
export async function nodeGroupsIn(store: Store): Promise<Manifest[]> {
  const all = await store.query("objects", { kind: "NodeGroup" });
  return all.filter(isNodeGroup);
}

/** Other projects have a kind of this name too. */
export function isNodeGroup({ kind, apiVersion }: Manifest): boolean {
  return kind === "NodeGroup" && apiVersion === API_VERSION;
}

export function groupName({ metadata }: Manifest): string {
  return textOf(fields(metadata).name);
}

export async function shapesOf({ engine }: Store): Promise<InstanceShape[]> {
  return (await engine.request("capabilities", {})).shapes ?? [];
}

/** `zones` are those that the cluster has. */
export function newNodeGroupForm(
  groups: Manifest[],
  shapes: InstanceShape[],
  zones: string[],
  run: Run,
): Form {
  const names = groups.map(groupName);
  const spec = { ...USUAL, zones: zones.length > 0 ? zones : USUAL.zones };
  const name = nameField(names.includes("general") ? freeName("pool", names) : "general");
  return {
    title: "New node group",
    submit: "Create node group",
    fields: [{ ...name, wide: true }, ...mainFields(spec, shapes)],
    more: moreFields(spec),
    action(values) {
      const name = values.required("name");
      if (names.includes(name)) throw new FieldError("name", `${name} exists; pick another name.`);
      const group = { apiVersion: API_VERSION, kind: "NodeGroup", metadata: { name } };
      return creationOf({ ...group, spec: specOf(values) }, run);
    },
  };
}

/** Pods that have never had a node get the group from the start, so their wait is no part of the run. */
export function creationOf(group: Manifest, run: Run): Action {
  const action = actionOf({ apply: group }, `Create ${groupName(group)}`);
  if (!lacksNodes(run)) return action;
  return { ...action, steps: [], settings: { cluster: [group, ...(run.scenario.cluster ?? [])] } };
}

/** It has pods, and at no time a node or a node group. */
export function lacksNodes({ beats }: Run): boolean {
  const has = (...kinds: string[]) =>
    beats.some(({ records }) =>
      records.some((record) => record.type === "object" && kinds.includes(record.object.kind)),
    );
  return !has("Node", "NodeGroup") && has("Pod");
}

/** It patches only what the reader changes, so the fields that it lacks stay. */
export function editNodeGroupForm(group: Manifest, shapes: InstanceShape[]): Form {
  const name = groupName(group);
  const { size, min, max } = fields(group.status);
  const spec = { ...fields(group.spec), ...filled({ size, min, max }) };
  const form: Form = {
    title: `Node group ${name}`,
    submit: "Change node group",
    fields: mainFields(spec, shapes, sentence(reason("NodeGroupForm.OnlyNewNodes"))),
    more: moreFields(spec),
    action(values) {
      const [before, after] = [specOf(new Values(form)), specOf(values)];
      const changed = differences(before, after);
      if (Object.keys(changed).length === 0)
        throw new FieldError("size", sentence(reason("NodeGroupForm.NoChange")));
      // A limit that the object leaves out follows its size, so a new size would move it.
      const limits: Manifest = "size" in changed ? { min: after.min, max: after.max } : {};
      const merge = { spec: { ...changed, ...limits } };
      return actionOf({ patch: { kind: "NodeGroup", name, merge } }, `Change ${name}`);
    },
  };
  return form;
}

export function upgradeForm(name: string): Form {
  const limit = (field: string, value: string, hint: string): Field => ({
    name: field,
    label: field,
    value,
    hint: sentence(reason(hint)),
    blamedFor: new RegExp(`\\.${field}$`),
  });
  return {
    title: `Upgrade ${name}`,
    submit: "Upgrade",
    hasNoCommand: true,
    fields: [
      limit("maxSurge", "1", "NodeGroupForm.MaxSurge"),
      limit("maxUnavailable", "0", "NodeGroupForm.MaxUnavailable"),
    ],
    action(values) {
      const amount = (field: string) =>
        values.required(field).endsWith("%") ? values.text(field) : values.integer(field);
      const limits = { maxSurge: amount("maxSurge"), maxUnavailable: amount("maxUnavailable") };
      return actionOf({ upgradeGroup: { name, ...limits } });
    },
  };
}

function mainFields(spec: Manifest, shapes: InstanceShape[], hint?: string): Field[] {
  const number = (name: string, label: string): Field => ({
    name,
    label,
    value: textOf(spec[name]),
    blamedFor: new RegExp(`spec\\.${name}$`),
  });
  const options = shapes.map(({ name, platform, cores, memoryGi, allocatable }) => {
    const { cpu, memory, pods } = allocatable;
    const operands = { name, platform, cores, memoryGi, cpu, memory, pods };
    return [name, sentence(reason("NodeGroupForm.Shape", operands))] as [string, string];
  });
  return [
    {
      name: "shape",
      label: "Machine",
      value: textOf(spec.shape),
      options: [...options, ["", sentence(reason("NodeGroupForm.NoShape"))]],
      wide: true,
      hint,
    },
    number("size", "Nodes now"),
    number("min", "Fewest nodes (min)"),
    number("max", "Most nodes (max)"),
    {
      name: "zones",
      label: "Zones",
      value: items(spec.zones).map(textOf).join(", "),
      hint: sentence(reason("NodeGroupForm.Zones")),
      wide: true,
      blamedFor: /spec\.zones/,
    },
  ];
}

function moreFields({ template, bootTime, priority }: Manifest): Form["more"] {
  const { metadata, spec, status } = fields(template);
  const taints = items(fields(spec).taints).map((taint) => {
    const { key, value, effect } = fields(taint);
    return { key: textOf(key), value: textOf(value), effect: textOf(effect) };
  });
  const allocatable = Object.entries(fields(fields(status).allocatable));
  const [cpu, ...others] = sizeFields(
    Object.fromEntries(allocatable.map(([name, amount]) => [name, textOf(amount)])),
  );
  return [
    {
      title: "Labels and taints",
      fields: [labelsField(fields(fields(metadata).labels)), taintsField(taints)],
    },
    {
      title: "Allocatable resources, in place of the machine's",
      fields: [{ ...cpu, blamedFor: /\.cpu$|\.(allocatable|template)$/ }, ...others],
    },
    {
      title: "Boot time, priority",
      fields: [
        {
          name: "bootTime",
          label: "Boot time",
          value: textOf(bootTime),
          placeholder: "1m",
          blamedFor: /\.bootTime$/,
        },
        {
          name: "priority",
          label: "Priority",
          value: textOf(priority),
          placeholder: "0",
          hint: sentence(reason("NodeGroupForm.Priority")),
          blamedFor: /spec\.priority$/,
        },
      ],
    },
  ];
}

function specOf(values: Values): Manifest {
  const taints = values.rows("taints").filter(({ key, value }) => key || value);
  return filled({
    shape: values.text("shape"),
    size: values.integer("size"),
    min: values.integer("min"),
    max: values.integer("max"),
    zones: words(values.text("zones")),
    bootTime: values.text("bootTime"),
    priority: values.text("priority") && values.integer("priority"),
    template: filled({
      metadata: filled({ labels: values.pairs("labels") }),
      spec: filled({ taints: taints.map(filled) }),
      status: filled({ allocatable: size(values) }),
    }),
  });
}

/** The merge patch between two objects. It removes only what `from` has, never a whole mapping. */
function differences(from: Manifest, to: Manifest): Manifest {
  const keys = [...new Set([...Object.keys(from), ...Object.keys(to)])];
  const changed = keys.filter((key) => JSON.stringify(from[key]) !== JSON.stringify(to[key]));
  return Object.fromEntries(
    changed.map((key) => [
      key,
      isMapping(from[key]) ? differences(fields(from[key]), fields(to[key])) : (to[key] ?? null),
    ]),
  );
}

function textOf(value: Json | undefined): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}
