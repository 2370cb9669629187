// What can be done to more than one node: to a node group, a zone or a namespace.
import type { NodeGroups } from "../../engine/node-groups.ts";
import { duration } from "../narration/phrases.ts";
import type { Store } from "../store/store.ts";
import { autoscalerForm } from "./autoscaler-form.ts";
import { actionOf, type Form } from "./form.ts";
import type { MenuItem } from "./menus.ts";
import { editNodeGroupForm, groupName, newNodeGroupForm } from "./node-group-forms.ts";
import { nodeGroupsIn, shapesOf, upgradeForm } from "./node-group-forms.ts";
import { newQuotaForm } from "./quota-form.ts";

/** At the store's position. */
export async function clusterMenu(store: Store): Promise<MenuItem[]> {
  const [view, state, groups, quotas, shapes] = await Promise.all([
    store.query("view", {}),
    store.query("nodeGroups", {}),
    nodeGroupsIn(store),
    store.query("objects", { kind: "ResourceQuota" }),
    shapesOf(store),
  ]);
  const zones = distinct([
    ...view.nodes.flatMap(({ zone }) => zone ?? []),
    ...state.groups.flatMap(({ zones = [] }) => zones),
    ...state.lostZones,
  ]);
  const ofZones = zones.map((zone) =>
    actionOf(state.lostZones.includes(zone) ? { restoreZone: { zone } } : { loseZone: { zone } }),
  );
  const namespaces = distinct(view.pods.map(({ namespace }) => namespace));
  return [
    { label: "Add a node group…", form: newNodeGroupForm(groups, shapes, zones, store.run) },
    ...groups.flatMap((group) => [
      { label: `Change ${groupName(group)}…`, form: editNodeGroupForm(group, shapes) },
      { label: `Upgrade ${groupName(group)}…`, form: upgradeForm(groupName(group)) },
    ]),
    ...(groups.length > 0
      ? [{ label: "Autoscaler settings…", form: autoscalerForm(store.scenario.autoscaler) }]
      : []),
    ...ofZones.map((action) => ({ label: action.label, action })),
    { label: "Add a quota…", form: newQuotaForm(quotas, namespaces) },
    ...waitForScaleDown(state, store.state.clock),
    { label: "Wait…", form: WAIT_FORM },
  ];
}

/** A step ends before a scale-down begins. The empty step lets the removal run to its end. */
function waitForScaleDown({ nodes, halted }: NodeGroups, clock: number): MenuItem[] {
  const due = nodes.flatMap(({ removeAt }) => removeAt ?? []);
  if (halted || due.length === 0) return [];
  const wait = duration(1000 * Math.max(1, Math.ceil((Math.min(...due) - clock) / 1000)));
  const label = `Wait ${wait} for a scale-down`;
  return [{ label, action: { label, steps: [{ wait }, {}] } }];
}

const WAIT_FORM: Form = {
  title: "Let time pass",
  submit: "Wait",
  hasNoCommand: true,
  fields: [{ name: "wait", label: "Simulated time", value: "30m", blamedFor: /\.wait$/ }],
  action: (values) => actionOf({ wait: values.required("wait") }),
};

function distinct(names: string[]): string[] {
  return [...new Set(names)].sort();
}
