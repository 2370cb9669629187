// Takes a fix from the Why Pending page to the playground. A cluster must not go into an address,
// and is too large for localStorage, so it waits in IndexedDB until the playground collects it.
import type { Fix, Overview } from "../engine/diagnosis.ts";
import type { Scenario } from "../engine/scenario.ts";
import type { PodKey } from "../engine/trace.ts";

export interface Parcel {
  version: typeof VERSION;
  /** It ends with the fix, which follows its first `stepsBefore` steps. */
  scenario: Scenario;
  stepsBefore: number;
  /** The pod that the fix places. */
  pod: PodKey;
}

const VERSION = 1;
const STORE = "parcel";

export function pack(
  input: Scenario,
  { basis, release }: Overview,
  pod: PodKey,
  fix: Fix,
): Uint8Array {
  const before = basis === "run" ? (input.steps ?? []) : [];
  const [first, ...rest] = fix.steps;
  const scenario: Scenario = {
    ...input,
    title: `A fix for ${pod}`,
    description: `It ends with ${fix.pod} on ${fix.node}. Your real cluster is not touched.`,
    kubernetes: release.name,
    ...(basis === "objects" && { controllers: [] }),
    steps: [...before, { ...first, note: `${fix.summary}.` }, ...rest],
  };
  const parcel: Parcel = { version: VERSION, scenario, stepsBefore: before.length, pod: fix.pod };
  return new TextEncoder().encode(JSON.stringify(parcel));
}

export async function post(packed: Uint8Array): Promise<void> {
  await inStore((store) => store.put(packed, STORE));
}

/** Takes it out of storage. Undefined if none is waiting. */
export async function collect(): Promise<Parcel | undefined> {
  const packed = (await inStore((store) => {
    const reading = store.get(STORE);
    store.clear();
    return reading;
  })) as Uint8Array | undefined;
  const parcel = packed && (JSON.parse(new TextDecoder().decode(packed)) as Parcel);
  return parcel?.version === VERSION ? parcel : undefined;
}

function inStore(ask: (store: IDBObjectStore) => IDBRequest): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const fail = () =>
      reject(
        new Error(
          "This browser's storage is full or blocked, so the fix cannot reach the playground.",
        ),
      );
    const opening = indexedDB.open("schedscope.parcel");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = fail;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = ask(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = fail;
      opening.result.close();
    };
  });
}
