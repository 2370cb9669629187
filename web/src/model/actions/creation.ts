import { speaking, type Translation } from "../../base/reason.ts";
import type { Store } from "../store/store.ts";
import type { Form } from "./form.ts";
import { newGangForm } from "./gang-form.ts";
import { newNodeForm } from "./node-forms.ts";
import { newPodForm, newWorkloadForm, WORKLOAD_KINDS } from "./pod-forms.ts";

export type Creatable = "Node" | "Pod" | "Workload" | "Gang";

/** It asks the engine what exists, since the stage shows neither all objects nor all pods at once. */
export async function creationForm(
  store: Store,
  what: Creatable,
  translation?: Translation,
): Promise<Form> {
  const view = await store.query("view", {});
  if (what === "Node") return speaking(translation, () => newNodeForm(view));
  const kinds = ["PriorityClass", ...(what === "Workload" ? WORKLOAD_KINDS : [])];
  const objects = await Promise.all(kinds.map((kind) => store.query("objects", { kind })));
  if (what === "Gang") return newGangForm(store, view, objects.flat());
  const formOf = what === "Pod" ? newPodForm : newWorkloadForm;
  return speaking(translation, () => formOf(view, objects.flat()));
}
