import { sentencesIn, speaking, type Translation } from "../../base/reason.ts";
import type { PodGroupView } from "../../engine/pod-groups.ts";
import type { NodeView, PodView } from "../../engine/protocol.ts";
import type { Manifest, Target } from "../../engine/scenario.ts";
import { fields } from "../../input/values.ts";
import { splitKey, type Subject } from "../store/view-model.ts";
import type { Action, Store } from "../store/store.ts";
import { actionOf, changes, FieldError, type Form } from "./form.ts";
import { labelsField, resizeNodeForm, taintForm } from "./node-forms.ts";
import { items, resizePodForm, scaleForm, tolerateForm } from "./pod-forms.ts";
import english from "./forms.txt";

const say = sentencesIn(english);

/** It acts at once, or opens a form. */
export type MenuItem = { label: string } & ({ action: Action } | { form: Form });

/** An entry as a menu shows it. */
export function choiceOf({ label, action }: { label: string; action?: Action }) {
  return { label, command: action?.command };
}

/**
 * What can be done to an object at the store's position. Empty if it does not exist there. Unless it
 * `suggests`, no form opens with what would fix the pod.
 */
export async function menuFor(
  store: Store,
  { kind, key }: Subject,
  suggests = true,
  translation?: Translation,
): Promise<MenuItem[]> {
  const view = store.state.viewModel?.view;
  const find = async (target: Target) => (await store.query("objects", target)).at(0);
  const manifest = await find({ kind, ...(kind === "Pod" ? splitKey(key) : { name: key }) });
  if (!view || !manifest) return [];
  if (kind === "Node") {
    const node = view.nodes.find(({ name }) => name === key);
    return node ? speaking(translation, () => nodeMenu(node, manifest)) : [];
  }
  const pod = view.pods.find((candidate) => candidate.key === key);
  if (!pod) return [];
  const [ownerKind, ownerName] = pod.workload?.split("/") ?? [];
  const owner = { kind: ownerKind, name: ownerName, namespace: pod.namespace };
  const workload = pod.workload && (await find(owner));
  const group = view.podGroups?.find((one) => one.key === pod.group);
  const exists = group && (await find({ ...splitKey(group.key), kind: "PodGroup" }));
  return speaking(translation, () => [
    ...podMenu(pod, manifest, suggests ? view.nodes : []),
    ...(workload ? workloadMenu(owner, workload) : []),
    ...(exists ? groupMenu(group, view.pods) : []),
  ]);
}

function nodeMenu(node: NodeView, manifest: Manifest): MenuItem[] {
  const target = { kind: "Node", name: node.name };
  const cordon = (unschedulable: boolean) => ({
    patch: { ...target, merge: { spec: { unschedulable } } },
  });
  const others = items(fields(manifest.status).conditions).filter(
    (one) => fields(one).type !== "Ready",
  );
  const conditions = [...others, { type: "Ready", status: node.ready ? "Unknown" : "True" }];
  // A real node's own kubelet would undo the patch, so there is no command to show.
  const failure: Action = {
    label: say(node.ready ? "Deed.Fail" : "Deed.Recover", { name: node.name }),
    steps: [{ patch: { ...target, merge: { status: { conditions } } } }],
  };
  return [
    {
      label: node.unschedulable ? say("Menu.Uncordon") : say("Menu.Cordon"),
      action: actionOf(cordon(!node.unschedulable)),
    },
    { label: say("Menu.Drain"), action: actionOf({ drain: { node: node.name } }) },
    { label: say("Menu.Taint"), form: taintForm(node) },
    { label: say("Menu.Label"), form: labelForm(target, node.labels) },
    { label: say("Menu.Resize"), form: resizeNodeForm(node.name, manifest) },
    { label: node.ready ? say("Menu.Fail") : say("Menu.Recover"), action: failure },
    { label: say("Menu.Delete"), action: actionOf({ delete: target }) },
  ];
}

function podMenu(pod: PodView, manifest: Manifest, nodes: NodeView[]): MenuItem[] {
  const target = podTarget(pod);
  const patch = (merge: Manifest, code: string) =>
    actionOf({ patch: { ...target, merge } }, say(code, { name: pod.name }));
  const menu: MenuItem[] = [];
  if (items(fields(manifest.spec).schedulingGates).length > 0) {
    const action = patch({ spec: { schedulingGates: null } }, "Deed.RemoveGates");
    menu.push({ label: say("Menu.RemoveGates"), action });
  }
  menu.push(
    { label: say("Menu.Label"), form: labelForm(target, pod.labels) },
    { label: say("Menu.Tolerate"), form: tolerateForm(target, manifest, nodes) },
    { label: say("Menu.Resize"), form: resizePodForm(target, manifest) },
  );
  if (pod.state === "Bound") {
    menu.push({
      label: say("Menu.Finish"),
      action: patch({ status: { phase: "Succeeded" } }, "Deed.Finish"),
    });
  }
  const graceful = {
    label: say("Menu.Delete"),
    action: actionOf({ delete: { ...target, graceful: true } }),
  };
  const forced = { label: say("Menu.ForceDelete"), action: actionOf({ delete: target }) };
  return pod.node ? [...menu, graceful, forced] : [...menu, graceful];
}

function workloadMenu(workload: Target, manifest: Manifest): MenuItem[] {
  const { replicas } = fields(manifest.spec);
  const name = `${workload.kind} ${workload.name}`;
  return [
    ...(typeof replicas === "number"
      ? [{ label: say("Menu.Scale", { name }), form: scaleForm(workload, replicas) }]
      : []),
    { label: say("Deed.Delete", { name }), action: actionOf({ delete: workload }) },
  ];
}

function groupMenu(group: PodGroupView, pods: PodView[]): MenuItem[] {
  const { name, namespace, minCount } = group;
  const target = { kind: "PodGroup", name, namespace };
  const form: Form = {
    title: say("FormTitle.MinCount", { name }),
    submit: say("Submit.MinCount"),
    fields: [{ name: "minCount", label: "minCount", value: `${minCount}`, blamedFor: /minCount/ }],
    action(values) {
      const gang = { minCount: values.integer("minCount") };
      return actionOf({ patch: { ...target, merge: { spec: { schedulingPolicy: { gang } } } } });
    },
  };
  const members = pods.filter((pod) => pod.group === group.key).map(podTarget);
  const deletions = [...members.map((pod) => ({ ...pod, graceful: true })), target].map((one) =>
    actionOf({ delete: one }),
  );
  const label = say("Menu.DeleteGroup", { name });
  const steps = deletions.flatMap((one) => one.steps);
  const action = {
    label,
    steps: steps.map((step) => (step === steps.at(-1) ? step : { ...step, wait: "0s" })),
    command: deletions.map(({ command }) => command).join("\n"),
  };
  return [
    ...(group.minCountCanChange ? [{ label: say("Menu.MinCount", { name }), form }] : []),
    { label, action },
  ];
}

function labelForm(target: Target, present: Record<string, string>): Form {
  return {
    title: say("FormTitle.Labels", { name: target.name }),
    submit: say("Submit.Labels"),
    fields: [labelsField(present)],
    action(values) {
      const labels = changes(present, values.pairs("labels"));
      if (!Object.keys(labels).length) {
        throw new FieldError("labels", say("Entry.NoLabelChange"));
      }
      return actionOf({ patch: { ...target, merge: { metadata: { labels } } } });
    },
  };
}

function podTarget({ name, namespace }: PodView): Target {
  return { kind: "Pod", name, namespace };
}
