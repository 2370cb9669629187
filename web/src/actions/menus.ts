import type { NodeView, PodView, View } from "../engine/protocol.ts";
import type { Manifest, Step, Target } from "../engine/scenario.ts";
import { splitKey, type Subject } from "../store/moment.ts";
import type { Action, Store } from "../store/store.ts";
import { fields, kubectl } from "./commands.ts";
import { actionOf, changes, FieldError, type Form } from "./form.ts";
import { labelsField, resizeNodeForm, taintForm } from "./node-forms.ts";
import { items, resizePodForm, scaleForm, tolerateForm } from "./pod-forms.ts";

/** It acts at once, or opens a form. */
export type MenuItem = { label: string } & ({ action: Action } | { form: Form });

/** What can be done to an object at the store's position. Empty if it does not exist there. */
export async function menuFor(store: Store, { kind, key }: Subject): Promise<MenuItem[]> {
  const view = store.state.moment?.view;
  const find = async (target: Target) => (await store.query("objects", target)).at(0);
  const manifest = await find({ kind, ...(kind === "Pod" ? splitKey(key) : { name: key }) });
  if (!view || !manifest) return [];
  if (kind === "Node") {
    const node = view.nodes.find(({ name }) => name === key);
    return node ? nodeMenu(node, manifest, view) : [];
  }
  const pod = view.pods.find((candidate) => candidate.key === key);
  if (!pod) return [];
  const [ownerKind, ownerName] = pod.workload?.split("/") ?? [];
  const owner = { kind: ownerKind, name: ownerName, namespace: pod.namespace };
  const workload = pod.workload && (await find(owner));
  return [...podMenu(pod, manifest, view), ...(workload ? workloadMenu(owner, workload) : [])];
}

function nodeMenu(node: NodeView, manifest: Manifest, { pods }: View): MenuItem[] {
  const target = { kind: "Node", name: node.name };
  const cordon = (unschedulable: boolean) => ({
    patch: { ...target, merge: { spec: { unschedulable } } },
  });
  const leaving = pods.filter(
    (pod) => pod.node === node.name && !pod.workload?.startsWith("DaemonSet/"),
  );
  const drain: Action = {
    label: `Drain ${node.name}`,
    steps: withoutPauses([cordon(true), ...leaving.map((pod) => ({ delete: podTarget(pod) }))]),
    command: kubectl(
      "drain",
      target,
      "--ignore-daemonsets",
      "--disable-eviction",
      "--force",
      "--grace-period=0",
    ),
  };
  return [
    {
      label: node.unschedulable ? "Uncordon" : "Cordon",
      action: actionOf(cordon(!node.unschedulable)),
    },
    { label: "Drain", action: drain },
    { label: "Taint…", form: taintForm(node) },
    { label: "Label…", form: labelForm(target, node.labels) },
    { label: "Resize…", form: resizeNodeForm(node.name, manifest) },
    { label: "Delete", action: actionOf({ delete: target }) },
  ];
}

function podMenu(pod: PodView, manifest: Manifest, { nodes }: View): MenuItem[] {
  const target = podTarget(pod);
  const patch = (merge: Manifest, label: string) =>
    actionOf({ patch: { ...target, merge } }, `${label} ${pod.name}`);
  const menu: MenuItem[] = [];
  if (items(fields(manifest.spec).schedulingGates).length > 0) {
    const action = patch({ spec: { schedulingGates: null } }, "Remove the gates of");
    menu.push({ label: "Remove gates", action });
  }
  menu.push(
    { label: "Label…", form: labelForm(target, pod.labels) },
    { label: "Tolerate…", form: tolerateForm(target, manifest, nodes) },
    { label: "Resize…", form: resizePodForm(target, manifest) },
  );
  if (pod.state === "Bound") {
    menu.push({ label: "Finish", action: patch({ status: { phase: "Succeeded" } }, "Finish") });
  }
  return [...menu, { label: "Delete", action: actionOf({ delete: target }) }];
}

function workloadMenu(workload: Target, manifest: Manifest): MenuItem[] {
  const { replicas } = fields(manifest.spec);
  const name = `${workload.kind} ${workload.name}`;
  return [
    ...(typeof replicas === "number"
      ? [{ label: `Scale ${name}…`, form: scaleForm(workload, replicas) }]
      : []),
    { label: `Delete ${name}`, action: actionOf({ delete: workload }) },
  ];
}

function labelForm(target: Target, present: Record<string, string>): Form {
  return {
    title: `Labels of ${target.name}`,
    submit: "Set labels",
    fields: [labelsField(present)],
    action(values) {
      const labels = changes(present, values.pairs("labels"));
      if (!Object.keys(labels).length) {
        throw new FieldError("labels", "Add, change or remove a label.");
      }
      return actionOf({ patch: { ...target, merge: { metadata: { labels } } } });
    },
  };
}

function podTarget({ name, namespace }: PodView): Target {
  return { kind: "Pod", name, namespace };
}

/** The cluster settles once, after the last step. */
function withoutPauses(steps: Step[]): Step[] {
  return steps.map((step, index) => (index < steps.length - 1 ? { ...step, wait: "0s" } : step));
}
