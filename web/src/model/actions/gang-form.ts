// A PodGroup and its pods. No release has them on by default, so the form also switches them on.
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { GangSupport } from "../../engine/kubectl-protocol.ts";
import type { View } from "../../engine/protocol.ts";
import type { ResolvedRelease } from "../../engine/report.ts";
import type { Manifest } from "../../engine/scenario.ts";
import type { Store } from "../store/store.ts";
import { actionOf, type Field, FieldError, filled, type Form, freeName } from "./form.ts";
import { podLabelsField, moreSections, nameField, podParts, requestFields } from "./pod-forms.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const MOST_PODS = 256;

/** `existing` has the priority classes. */
export async function newGangForm(store: Store, view: View, existing: Manifest[]): Promise<Form> {
  const support = await store.query("gangSupport", {});
  const groups = view.podGroups ?? [];
  const name = nameField(
    freeName(
      "training",
      groups.map((group) => group.name),
    ),
  );
  return {
    title: "New gang",
    submit: "Create gang",
    fields: [
      { ...name, wide: true, hint: whatElseChanges(store.run.release, support) },
      ...groupFields(view),
      ...requestFields(),
      podLabelsField(),
    ],
    more: moreSections(),
    action(values) {
      const { metadata, labels, spec, priorityClasses } = podParts(values, existing);
      const count = values.integer("pods");
      if (count < 0 || count > MOST_PODS)
        throw new FieldError("pods", sentence(reason("GangForm.PodCount", { most: MOST_PODS })));
      const names = Array.from({ length: count }, (_, index) => `${metadata.name}-${index + 1}`);
      const keys = new Set([...groups, ...view.pods].map(({ key }) => key));
      const taken = [metadata.name, ...names].find((one) =>
        keys.has(`${values.text("namespace")}/${one}`),
      );
      if (taken) throw new FieldError("name", `${taken} exists; pick another name.`);

      const [key, goesWhole] = [values.text("topology"), values.text("disruption")];
      const podGroup = {
        apiVersion: support.apiVersion,
        kind: "PodGroup",
        metadata,
        spec: filled({
          schedulingPolicy: values.text("minCount")
            ? { gang: { minCount: values.integer("minCount") } }
            : { basic: {} },
          schedulingConstraints: key && { topology: [{ key }] },
          priorityClassName: spec.priorityClassName,
          disruptionMode: goesWhole && support.modeForWholeGroup,
        }),
      };
      const pods = names.map((one) => ({
        apiVersion: "v1",
        kind: "Pod",
        metadata: { ...metadata, name: one, labels },
        spec: { ...spec, schedulingGroup: { podGroupName: metadata.name } },
      }));
      const { kubernetes, featureGates, gatesFor } = support;
      const gates = [
        ...gatesFor.gang,
        ...(key ? gatesFor.topology : []),
        ...(goesWhole || spec.priorityClassName ? gatesFor.preemption : []),
      ];
      return {
        ...actionOf({ apply: [...priorityClasses, podGroup, ...pods] }, `Create ${metadata.name}`),
        settings: {
          kubernetes,
          featureGates: {
            ...featureGates,
            ...Object.fromEntries(gates.map((gate) => [gate, true])),
          },
        },
      };
    },
  };
}

function groupFields({ nodes }: View): Field[] {
  return [
    { name: "pods", label: "Pods", value: "3" },
    {
      name: "minCount",
      label: "minCount",
      value: "3",
      hint: "Empty for the policy basic",
      blamedFor: /\.schedulingPolicy/,
    },
    {
      name: "topology",
      label: "Keep within one",
      placeholder: "a node label",
      suggestions: [...new Set(nodes.flatMap(({ labels }) => Object.keys(labels)))],
      blamedFor: /\.schedulingConstraints/,
    },
    {
      name: "disruption",
      label: "Preemption evicts it",
      options: [
        ["", "Pod by pod"],
        ["whole", "Whole"],
      ],
    },
  ];
}

function whatElseChanges(played: ResolvedRelease, support: GangSupport): string | undefined {
  const { kubernetes: release, gatesFor, leftOut } = support;
  if (release !== played.name) {
    const loss = leftOut.length > 0 ? [reason("GangForm.LeavesGatesOut", { gates: leftOut })] : [];
    return [reason("GangForm.ChangesRelease", { release }), ...loss]
      .map((one) => sentence(one))
      .join(" ");
  }
  const gates = gatesFor.gang.filter((gate) => !played.featureGates?.[gate]);
  return gates.length > 0 ? sentence(reason("GangForm.TurnsGatesOn", { gates })) : undefined;
}
