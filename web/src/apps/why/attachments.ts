// What the page has been given, apart from how it is shown.
import type { Given } from "./dump-worker.ts";

/** A file, a folder or a paste. */
export interface Attachment {
  name: string;
  parts: Given[];
  /** For one that came from the box, and can go back to it. */
  text?: string;
  /** The made-up dump, which makes way for anything else. */
  isSample?: boolean;
}

/** One try at reading: the attachments, oldest first, and then the text of the box. */
export interface Attempt {
  attachments: Attachment[];
  text: string;
  given: Given[];
}

/**
 * The findings rest on what was accepted. What is offered joins that once it has been read. If it
 * is refused or cancelled instead, it is set aside: still in sight, until something else is given.
 */
export class Attachments {
  #accepted: Attachment[] = [];
  #offered: Attachment[] = [];
  #setAside = new Set<Attachment>();
  #text = "";
  #pastes = 0;
  /** Whether the text of the box is set aside. An edit takes it up again. */
  isTextSetAside = false;
  /** Text that was set aside and then made way, in case it is wanted after all. */
  discardedText = "";
  /** The names of those that the latest reading dropped, since a newer dump says it all. */
  replaced: string[] = [];

  /** Oldest first. */
  get all(): Attachment[] {
    const hasOwn = this.#offered.length > 0 || this.#hasText;
    const isReplaced = (old: Attachment) =>
      old.isSample ? hasOwn : this.#offered.some(({ name }) => name === old.name);
    return [...this.#accepted.filter((old) => !isReplaced(old)), ...this.#offered];
  }

  /** What is in the box. */
  get text(): string {
    return this.#text;
  }

  set text(text: string) {
    this.#text = text;
    this.isTextSetAside = false;
  }

  isSetAside(attachment: Attachment): boolean {
    return this.#setAside.has(attachment);
  }

  /** Each takes the place of its namesake. */
  add(attachments: Attachment[]): void {
    this.dropSetAside();
    const stays = (old: Attachment) =>
      !old.isSample && !attachments.some(({ name }) => name === old.name);
    this.#offered = [...this.#offered.filter(stays), ...attachments];
  }

  /** As another document, after what is in the box. */
  addText(text: string): void {
    this.dropSetAside();
    this.text = this.#hasText ? `${this.#text.trimEnd()}\n---\n${text}` : text;
  }

  /** Text as an attachment of its own. */
  asPaste(text: string): Attachment {
    const name = `Paste ${++this.#pastes}`;
    return { name, parts: [{ name, blob: new Blob([text]) }] };
  }

  /** Whether the findings rested on it. */
  remove(attachment: Attachment): boolean {
    const wasAccepted = this.#accepted.includes(attachment);
    this.#accepted = this.#accepted.filter((one) => one !== attachment);
    this.#offered = this.#offered.filter((one) => one !== attachment);
    return wasAccepted;
  }

  dropSetAside(): void {
    this.#offered = this.#offered.filter((one) => !this.isSetAside(one));
    this.#setAside.clear();
    if (!this.isTextSetAside) return;
    this.discardedText = this.#text;
    this.text = "";
  }

  /** What was set aside is tried again only if there is nothing else to try. */
  attempt(): Attempt {
    const hasNewText = this.#hasText && !this.isTextSetAside;
    if (hasNewText || this.#offered.some((one) => !this.isSetAside(one))) this.dropSetAside();
    this.#setAside.clear();
    this.isTextSetAside = false;
    const attachments = this.all;
    const text = this.#hasText ? this.#text : "";
    const typed = text || attachments.length === 0 ? [{ blob: new Blob([text]) }] : [];
    return { attachments, text, given: [...attachments.flatMap(({ parts }) => parts), ...typed] };
  }

  /** The text becomes an attachment, which leaves the box empty for more. */
  accept({ attachments, text }: Attempt, replacedSources: string[]): void {
    const isReplaced = ({ parts }: Attachment) =>
      parts.every(({ name = "" }) => replacedSources.includes(name));
    this.replaced = attachments.filter(isReplaced).map(({ name }) => name);
    const isStillInBox = text !== "" && text === this.#text;
    const pasted = text ? [{ ...this.asPaste(text), text }] : [];
    this.#accepted = [...attachments.filter((one) => !isReplaced(one)), ...pasted];
    this.#offered = this.#offered.filter((one) => !attachments.includes(one));
    if (isStillInBox) this.text = "";
  }

  /** `source` names a file, or is absent for the box. If it is nothing new, all that is new is at fault. */
  refuse(source: string | undefined, isInText: boolean): void {
    const named = this.#offered.filter(({ parts }) => parts.some(({ name }) => name === source));
    if (named.length === 0 && !isInText) return this.setAsideAll();
    this.#setAside = new Set(named);
    this.isTextSetAside = isInText;
  }

  setAsideAll(): void {
    this.#setAside = new Set(this.#offered);
    this.isTextSetAside = this.#hasText;
  }

  get #hasText(): boolean {
    return this.#text.trim() !== "";
  }
}
