/** The commands entered so far, and a place among them. The last place holds the unsent draft. */
export class History {
  readonly #entries: string[] = [];
  #at = 0;
  #draft = "";

  add(command: string): void {
    if (command !== this.#entries.at(-1)) this.#entries.push(command);
    this.#at = this.#entries.length;
  }

  /** The text to show instead of `shown`, or nothing at either end. */
  move(direction: 1 | -1, shown: string): string | undefined {
    const to = this.#at + direction;
    if (to < 0 || to > this.#entries.length) return undefined;
    if (this.#at === this.#entries.length) this.#draft = shown;
    this.#at = to;
    return this.#entries[to] ?? this.#draft;
  }
}
