// What changes between two releases. Any string here may hold a user's text, so show it as text.
import type { ReasonOf, ReasonsOf } from "./reason-fields.ts";
import type { ResolvedRelease } from "./report.ts";
import type { Scenario } from "./scenario.ts";
import type { PodKey } from "./trace.ts";

/** One way in which releases differ. */
export interface NamedChange extends ReasonOf<"description"> {
  /** It stays the same in later versions of schedscope. */
  name: string;
  /** What is true while it holds. */
  description: string;
  /** The feature gates that turn it on, in the releases that have them. */
  gates: string[];
}

export interface UpgradeChange extends NamedChange {
  /** Whether it holds in `to` and not in `from`. Otherwise it is the other way round. */
  starts: boolean;
  /** The first release on the way in which it is as in `to`. */
  release: string;
}

export type DifferenceKind =
  /** One release refuses the input, or a request, and the other accepts it. */
  | "refusal"
  /** A pod is placed by one release, and stays Pending on the other. */
  | "pending"
  | "victims"
  | "node"
  /** Only one run makes the pod, such as the replacement of a victim. */
  | "existence"
  /** A pod goes to the same node, sooner or later. */
  | "wait"
  /** A pod goes to another node, and neither release prefers one of the two. */
  | "tie"
  | "attempts"
  | "message"
  | "scores";

/** What one release did. */
export interface DifferenceSide extends ReasonOf<"message"> {
  node?: string;
  /** The scheduler's, or the refusal. */
  message?: string;
  victims?: PodKey[];
}

export interface UpgradeDifference extends ReasonOf<"summary"> {
  kind: DifferenceKind;
  /** False for ties, attempts, messages, scores, and a wait that changes by less than a minute. */
  matters: boolean;
  summary: string;
  pod?: PodKey;
  step: number;
  before: DifferenceSide;
  after: DifferenceSide;
  /** Of the field in the scenario, where the input is refused. */
  path?: (string | number)[];
  /** It would not differ if the earlier decisions did not. */
  follows?: true;
  /** Names in `changes`. Together they make `from` decide as `to` does, and each is needed. */
  causes: string[];
}

export interface Upgrade extends ReasonsOf<"warnings"> {
  from: ResolvedRelease;
  to: ResolvedRelease;
  /** `to` is the older of the two. */
  downgrade?: true;
  /** The pods that the scheduler had to place. 0 if a release refuses the input. */
  podsCompared: number;
  /** Earliest first. */
  differences: UpgradeDifference[];
  /** Those that cause a difference. */
  changes: UpgradeChange[];
  warnings: string[];
}

/** Feature gates that were set for another release. */
export interface CarriedGates extends ReasonsOf<"warnings"> {
  featureGates: Record<string, boolean>;
  /** One for each gate that the release lacks, or has locked to the other value. */
  warnings: string[];
}

export interface UpgradeOperations {
  carryGates: { takes: { featureGates: Record<string, boolean>; to: string }; gives: CarriedGates };
  /** Every change, with the releases in which it holds by default, oldest first. */
  changes: { takes: object; gives: (NamedChange & { releases: string[] })[] };
  /** From the scenario's own release. `to` is the newest recorded, or failing that the newest. */
  upgrade: { takes: { scenario: Scenario; to?: string; allowedCode?: string[] }; gives: Upgrade };
}
