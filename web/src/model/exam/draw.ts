import { sha256 } from "@noble/hashes/sha2.js";

/** Choices that follow from a seed. They use whole numbers only, so every platform makes the same. */
export class Draw {
  readonly #seed: string;
  #made = 0;

  constructor(seed: string) {
    this.#seed = seed;
  }

  /** Both ends are included. */
  between(least: number, most: number): number {
    const digest = sha256(new TextEncoder().encode(`${this.#made++} ${this.#seed}`));
    return least + (new DataView(digest.buffer).getUint32(0) % (most - least + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)];
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.map(() => left.splice(this.between(0, left.length - 1), 1)[0]);
  }
}
