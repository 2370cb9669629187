// Takes a fix from the Why Pending page to the playground. A cluster must go into neither an address
// nor storage, so the playground's tab asks the tab that opened it.
import type { Fix, Overview } from "../../engine/diagnosis.ts";
import type { Manifest, Scenario } from "../../engine/scenario.ts";
import type { Finding, OwnerFix } from "../../engine/surroundings.ts";
import type { PodKey } from "../../engine/trace.ts";
import { naming } from "../../model/store/release.ts";

export interface FixMessage {
  /** It ends with the fix, which follows its first `stepsBefore` steps. */
  scenario: Scenario;
  stepsBefore: number;
  /** The pod that the fix places, if it is about one. */
  pod?: PodKey;
}

const REQUEST = "schedscope: send the fix";
/** Milliseconds. An opener that has gone to another page never answers. */
const PATIENCE = 10_000;

/** What the playground is to play on the input. */
export type Showing =
  | { pod: PodKey; fix: Fix }
  | { finding: Pick<Finding, "kind" | "key">; fix: OwnerFix }
  | { nodeGroup: Manifest };

export function pack(input: Scenario, overview: Overview, showing: Showing): Uint8Array {
  const message = messageFor(naming(input, overview.release.name), overview, showing);
  return new TextEncoder().encode(JSON.stringify(message));
}

function messageFor(input: Scenario, { basis }: Overview, showing: Showing): FixMessage {
  if ("nodeGroup" in showing) {
    const cluster = [showing.nodeGroup, ...(input.cluster ?? [])];
    return { scenario: { ...input, cluster }, stepsBefore: 0 };
  }
  const { summary, steps } = showing.fix;
  const { subject, ending, pod } =
    "pod" in showing
      ? {
          subject: showing.pod,
          ending: `It ends with ${showing.fix.pod} on ${showing.fix.node}`,
          pod: showing.fix.pod,
        }
      : {
          subject: showing.finding.key,
          ending: `This ${showing.fix.outcome}`,
          pod: showing.finding.kind === "Pod" ? showing.finding.key : undefined,
        };
  const before = basis === "run" ? (input.steps ?? []) : [];
  const [first, ...rest] = steps;
  const scenario: Scenario = {
    ...input,
    title: `A fix for ${subject}`,
    description: `${summary}. ${ending}. Your real cluster is not touched.`,
    // Only a workload's fix needs its controller.
    ...(basis === "objects" && pod && { controllers: [] }),
    steps: [...before, { ...first, note: `${summary}.` }, ...rest],
  };
  return { scenario, stepsBefore: before.length, pod };
}

/** By the tab that each is for. It is kept, so that the tab can be reloaded. */
const posted = new WeakMap<object, Uint8Array>();

export function post(packed: Uint8Array, tab: Window): void {
  posted.set(tab, packed);
  addEventListener("message", answer);
}

function answer({ data, origin, source }: MessageEvent): void {
  if (data !== REQUEST || origin !== self.origin || !source) return;
  (source as Window).postMessage({ packed: posted.get(source) }, ownOrigin());
}

/** Undefined if no tab has one for this. */
export async function collect(): Promise<FixMessage | undefined> {
  const sender = opener as Window | null;
  if (!sender || sender.closed) return undefined;
  const signal = AbortSignal.timeout(PATIENCE);
  const packed = await new Promise<Uint8Array | undefined>((resolve) => {
    const receive = ({ data, origin, source }: MessageEvent<{ packed?: Uint8Array }>) => {
      if (source === sender && origin === self.origin) resolve(data.packed);
    };
    addEventListener("message", receive, { signal });
    signal.addEventListener("abort", () => resolve(undefined));
    sender.postMessage(REQUEST, ownOrigin());
  });
  return packed && (JSON.parse(new TextDecoder().decode(packed)) as FixMessage);
}

/** The classroom file has no origin that can be named. */
function ownOrigin(): string {
  return self.origin === "null" ? "*" : self.origin;
}
