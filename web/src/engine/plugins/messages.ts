// What the core asks of a plugin's code, as JSON. `core/external` is the other side.
import { type Reason, sentence } from "../../base/reason.ts";
import type { Amounts } from "../protocol.ts";
import type { Manifest } from "../scenario.ts";

/** Code was interrupted. It ends the engine that was calling it. */
export class EndlessLoop extends Error {
  readonly code: string;
  readonly why: Reason;

  constructor(code: string, why: Reason) {
    super(sentence(why));
    this.why = why;
    this.code = code;
  }
}

/** What `Engine.setPluginHost` takes. C++ is the caller, so only `EndlessLoop` may be thrown. */
export interface PluginHost {
  start(code: string): HostedCode;
  /** Since that code was last started. This is for an editor; the core does not call it. */
  firstThrow(code: string): Thrown | undefined;
}

/** What a plugin's code threw. The core gets only the message. */
export interface Thrown {
  message: string;
  /** Counts from 1. */
  line?: number;
  /** The code could not be compiled. No line is known then. */
  isSyntaxError?: boolean;
}

export interface HostedCode {
  /** A `Description` or a `Failure`. */
  describe(): string;
  /** From a `Question` to a `Reply` or a `Failure`. */
  answer(question: string): string;
}

export interface Failure {
  error: string;
}

export interface Description {
  points: string[];
  /** Absent: every event wakes the pods that the plugin rejected. */
  events?: { resource: unknown; actions: unknown; when: unknown; hinted: boolean }[];
}

/** The code is shown the manifest with the other fields added to it. */
export interface Shown {
  manifest: Manifest;
  requests?: Amounts;
  allocatable?: Amounts;
  requested?: Amounts;
  pods?: PodSummary[];
}

export interface PodSummary {
  metadata: { name: string; namespace: string; labels: Record<string, string> };
  spec: { nodeName?: string; priority: number };
  requests: Amounts;
  /** Only at Permit: whether this plugin holds it back. */
  waiting?: boolean;
}

export type Question = { now: number; pod: Shown } & (
  | { point: "filter" | "score"; node: Shown }
  | { point: "permit"; node: Shown; others: PodSummary[] }
  | { point: "hint"; event: number; before?: Shown; after?: Shown }
);

/** Without `status`, it is Success. */
export interface Status {
  status?: string;
  message?: string;
  timeout?: string;
}

export interface PodRequest {
  do: "allow" | "reject" | "activate";
  pod: string;
  message?: string;
}

export interface Hint {
  answer: string;
  reason?: string;
}

export type Reply = Status | { score: number } | (Status & { requests: PodRequest[] }) | Hint;
