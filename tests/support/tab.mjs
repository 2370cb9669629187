// A browser tab with the playground's store and its saved work, without a browser.
import { Autosave } from "../../web/src/model/sharing/autosave.ts";
import { act, example, newStore } from "./store.mjs";

export const EXAMPLES = [example("cordon"), example("taints")];

export class MemoryStorage extends Map {
  room = Infinity;
  get length() {
    return this.size;
  }
  key = (index) => [...this.keys()][index];
  getItem = (key) => this.get(key) ?? null;
  removeItem = (key) => this.delete(key);
  setItem(key, value) {
    if (!this.has(key) && this.size >= this.room) throw new DOMException("", "QuotaExceededError");
    this.set(key, value);
  }
}

export async function openTab(local, { session = new MemoryStorage(), reloaded, hash = "" } = {}) {
  const store = newStore();
  const tab = {
    local: typeof local === "function" ? local : () => local,
    session: () => session,
    reloaded,
    fragment: () => hash,
    clearFragment: () => (hash = ""),
  };
  const autosave = new Autosave(store, tab, EXAMPLES, () => undefined);
  await autosave.start();
  return {
    store,
    autosave,
    do: (label) => act(store, label, { wait: "1s" }),
    last: () => store.scenario.steps.at(-1).note,
    reload: () => openTab(local, { session, hash, reloaded: true }),
    duplicate: () => openTab(local, { session: new MemoryStorage(session), hash }),
  };
}
