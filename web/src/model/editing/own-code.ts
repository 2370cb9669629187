// Code that the user wrote here needs no consent, also when saved work brings it back.
import type { Consent } from "../store/consent.ts";

const KEY = "schedscope.own-code.v1";
const MOST_KEPT = 20;

export function recallOwnCode(consent: Consent): void {
  for (const code of kept()) consent.trust(code);
}

export function keepOwnCode(code: string): void {
  const latest = [...kept().filter((other) => other !== code), code].slice(-MOST_KEPT);
  try {
    localStorage.setItem(KEY, JSON.stringify(latest));
  } catch {
    // Nothing is lost: after a reload the page asks for consent.
  }
}

function kept(): string[] {
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "[]") as unknown[];
    return stored.filter((code) => typeof code === "string");
  } catch {
    return [];
  }
}
