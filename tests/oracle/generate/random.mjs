import { createHash } from "node:crypto";

/** A stream of choices that its name alone decides. */
export class Random {
  #name;
  #draws = 0;

  constructor(name) {
    this.#name = name;
  }

  #fraction() {
    return (
      createHash("sha256").update(`${this.#name}/${this.#draws++}`).digest().readUInt32BE() /
      2 ** 32
    );
  }

  chance(probability) {
    return this.#fraction() < probability;
  }

  /** Both ends are included. */
  int(low, high) {
    return low + Math.floor(this.#fraction() * (high - low + 1));
  }

  pick(items) {
    return items[this.int(0, items.length - 1)];
  }

  /** One value of `[weight, value]` pairs. */
  weighted(pairs) {
    let left = this.#fraction() * pairs.reduce((sum, [weight]) => sum + weight, 0);
    return pairs.find(([weight]) => (left -= weight) < 0)[1];
  }

  /** Between `low` and `high` distinct items, in random order. */
  some(items, low, high) {
    const rest = [...items];
    return this.times(
      Math.min(low, rest.length),
      Math.min(high, rest.length),
      () => rest.splice(this.int(0, rest.length - 1), 1)[0],
    );
  }

  times(low, high, make) {
    return Array.from({ length: this.int(low, high) }, (_, index) => make(index));
  }

  /** `value` or, to leave a field out, undefined. */
  maybe(probability, value) {
    return this.chance(probability) ? value : undefined;
  }
}
