// What kubectl asks of an API server, beyond the steps of a scenario. None of these changes a run.
import type { AtFrame } from "./protocol.ts";
import type { Json, Manifest, Target } from "./scenario.ts";

export interface Kind {
  kind: string;
  apiVersion: string;
  plural: string;
  shortName?: string;
  namespaced: boolean;
  /** If not, it is listed only while the cluster has an object of it, or if kubectl can generate it. */
  modelled: boolean;
  /** Other than `status`. */
  subresources: ("scale" | "resize")[];
  /** What a field selector may name, each with the text that it reads as when it is unset. */
  selectableFields: Record<string, string>;
  /** The names of objects that may not be deleted. */
  undeletable: string[];
  /** An update can change next to nothing, so to change one is to delete it and make it again. */
  replacedToChange: boolean;
}

export interface Update {
  /** With `apply` the patch is a manifest, and with `replace` it is the whole new object. */
  type: "merge" | "strategic" | "apply" | "replace";
  patch: Json;
  /** For `apply`: the first manifest of the object, and then the patches of later applies. */
  applied?: Manifest[];
  subresource?: "status" | "resize";
}

/** What it takes to make a gang: on the run's release, or on another if that has none. */
export interface GangSupport {
  kubernetes: string;
  /** Those of the scenario that can be set on that release. */
  featureGates: Record<string, boolean>;
  /** The names of the others. */
  leftOut: string[];
  /** Of a PodGroup. */
  apiVersion: string;
  /** The `disruptionMode` with which a group is evicted whole. */
  modeForWholeGroup: Json;
  /** The gates to turn on. `preemption` is for a group's own priority and `disruptionMode`. */
  gatesFor: { gang: string[]; topology: string[]; preemption: string[] };
}

export interface KubectlOperations {
  gangSupport: { takes: AtFrame; gives: GangSupport };
  kinds: { takes: AtFrame; gives: Kind[] };
  /** For any manifest, even of a kind that `kinds` does not list. */
  kindOf: { takes: AtFrame & { object: Manifest }; gives: Kind };
  /** As `objects`, with each amount of a resource in its canonical spelling: 0.5 is `500m`. */
  served: { takes: AtFrame & Partial<Target>; gives: Manifest[] };
  /** The `merge` of the step that makes the update. It is empty if nothing would change. */
  update: { takes: Update & { object: Manifest }; gives: Manifest };
  /** The whole object after the update, as a client works it out: no rule is checked. */
  patched: { takes: Update & { object: Manifest }; gives: Manifest };
}
