// Takes a fix from the Why Pending page to the playground. A cluster must go into neither an address
// nor storage, so the playground's tab asks the tab that opened it.
import type { Fix, Overview } from "../../engine/diagnosis.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { PodKey } from "../../engine/trace.ts";
import { naming } from "../../model/store/release.ts";

export interface FixMessage {
  /** It ends with the fix, which follows its first `stepsBefore` steps. */
  scenario: Scenario;
  stepsBefore: number;
  /** The pod that the fix places. */
  pod: PodKey;
}

const REQUEST = "schedscope: send the fix";
/** Milliseconds. An opener that has gone to another page never answers. */
const PATIENCE = 10_000;

export function pack(
  input: Scenario,
  { basis, release }: Overview,
  pod: PodKey,
  fix: Fix,
): Uint8Array {
  const before = basis === "run" ? (input.steps ?? []) : [];
  const [first, ...rest] = fix.steps;
  const scenario: Scenario = {
    ...naming(input, release.name),
    title: `A fix for ${pod}`,
    description: `${fix.summary}. It ends with ${fix.pod} on ${fix.node}. Your real cluster is not touched.`,
    ...(basis === "objects" && { controllers: [] }),
    steps: [...before, { ...first, note: `${fix.summary}.` }, ...rest],
  };
  const fixMessage: FixMessage = { scenario, stepsBefore: before.length, pod: fix.pod };
  return new TextEncoder().encode(JSON.stringify(fixMessage));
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
