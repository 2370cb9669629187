// What takes the place of a value that is not kept. Equal values get equal stand-ins, since a
// template that differs only in an env value still starts a rollout.
import { sha256 } from "@noble/hashes/sha2.js";

/** For a value that nothing will be compared with. */
export const BLANK = "(removed)";
export const STAND_IN = /^\(removed(?: number)?(?: malformed)?(?: \d+)?\)$/;

/** Gives a text its number. Without one, the stand-in is blank. */
export type Numbering = (text: string) => number;

/** For one input that is read and not stored: a number tells only the order of first use. */
export function inOrder(): Numbering {
  const numbers = new Map<string, number>();
  return (text) => {
    const number = numbers.get(text) ?? numbers.size + 1;
    numbers.set(text, number);
    return number;
  };
}

const KEY_NAME = "schedscope.stand-in-key";
let secretKey: string | undefined;
let keyStorage: (() => Storage) | undefined;

/** It is made, and stored, only once a value needs it. */
function key(): string {
  if (secretKey) return secretKey;
  secretKey = crypto.getRandomValues(new Uint32Array(4)).join();
  try {
    secretKey = keyStorage?.().getItem(KEY_NAME) ?? secretKey;
    keyStorage?.().setItem(KEY_NAME, secretKey);
  } catch {
    // Where storage is blocked, no work outlasts the page either.
  }
  return secretKey;
}

/**
 * For work that is saved and shared. A plain hash would give a short password away, so this one
 * has a random key, which is in no work, link or file.
 */
export const bySecretKey: Numbering = (text) => {
  const digest = sha256(new TextEncoder().encode(`${key()} ${text}`));
  return 1e9 + (new DataView(digest.buffer).getUint32(0) % 1e9);
};

/** Makes a value get the same stand-in after a reload, and in the browser's other tabs. */
export function keepSecretKeyIn(storage: () => Storage): void {
  [keyStorage, secretKey] = [storage, undefined];
}
