// A PodGroup and its pods. No release has them on by default, so the form also switches them on.
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { View } from "../../engine/protocol.ts";
import type { Manifest, Scenario } from "../../engine/scenario.ts";
import { Run } from "../store/run.ts";
import type { Store } from "../store/store.ts";
import { actionOf, type Field, FieldError, filled, type Form, freeName } from "./form.ts";
import { LABELS, MORE, nameField, podParts, REQUESTS } from "./pod-forms.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** Its `disruptionMode` is a word, and its `minCount` cannot be edited. */
export const FIRST_VERSION = "scheduling.k8s.io/v1alpha2";
const GATES = ["GenericWorkload", "GangScheduling"];
const GATE_FOR_TOPOLOGY = "TopologyAwareWorkloadScheduling";
const GATE_FOR_PREEMPTION = "WorkloadAwarePreemption";
const MOST_PODS = 256;

/** A release that has pod groups. */
interface Offer {
  kubernetes: string;
  apiVersion: string;
  /** Those of the gates that it has, turned on. */
  turnOn: (gates: string[]) => Record<string, boolean>;
}

/** `existing` has the priority classes. */
export async function newGangForm(store: Store, view: View, existing: Manifest[]): Promise<Form> {
  const offer = await offerFor(store);
  const present = store.scenario.featureGates ?? {};
  const off = Object.keys(offer.turnOn(GATES)).filter((gate) => !present[gate]);
  const isOther = offer.kubernetes !== store.run.release.name;
  const change = reason(isOther ? "GangForm.ChangesRelease" : "GangForm.TurnsGatesOn", {
    release: offer.kubernetes,
    gates: off,
  });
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
      { ...name, wide: true, hint: isOther || off.length > 0 ? sentence(change) : undefined },
      ...groupFields(view),
      ...REQUESTS,
      LABELS,
    ],
    more: MORE,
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
        apiVersion: offer.apiVersion,
        kind: "PodGroup",
        metadata,
        spec: filled({
          schedulingPolicy: values.text("minCount")
            ? { gang: { minCount: values.integer("minCount") } }
            : { basic: {} },
          schedulingConstraints: key && { topology: [{ key }] },
          priorityClassName: spec.priorityClassName,
          disruptionMode:
            goesWhole && (offer.apiVersion === FIRST_VERSION ? "PodGroup" : { all: {} }),
        }),
      };
      const pods = names.map((one) => ({
        apiVersion: "v1",
        kind: "Pod",
        metadata: { ...metadata, name: one, labels },
        spec: { ...spec, schedulingGroup: { podGroupName: metadata.name } },
      }));
      const gates = [
        ...GATES,
        ...(key ? [GATE_FOR_TOPOLOGY] : []),
        ...(goesWhole || spec.priorityClassName ? [GATE_FOR_PREEMPTION] : []),
      ];
      return {
        ...actionOf({ apply: [...priorityClasses, podGroup, ...pods] }, `Create ${metadata.name}`),
        settings: {
          kubernetes: offer.kubernetes,
          featureGates: { ...present, ...offer.turnOn(gates) },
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

/** The scenario's own release if it serves PodGroups, and otherwise the newest recorded one. */
async function offerFor({ engine, run }: Store): Promise<Offer> {
  const { releases, newestRelease } = await engine.request("capabilities", {});
  for (const kubernetes of [run.release.name, newestRelease]) {
    const { featureGates: known = {} } = releases.find(({ name }) => name === kubernetes) ?? {};
    const turnOn = (gates: string[]) =>
      Object.fromEntries(gates.filter((gate) => gate in known).map((gate) => [gate, true]));
    const empty: Scenario = { apiVersion: "schedscope/v1", kind: "Scenario", kubernetes };
    const probe = await Run.play(engine, { ...empty, featureGates: turnOn(GATES.slice(0, 1)) });
    const kinds = await probe.query("kinds", 0, {}).finally(() => probe.close());
    const served = kinds.find(({ kind }) => kind === "PodGroup");
    if (served) return { kubernetes, apiVersion: served.apiVersion, turnOn };
  }
  throw new Error("the newest release has no PodGroup");
}
