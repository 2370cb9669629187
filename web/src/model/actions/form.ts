// Forms as data. `views/widgets/form-dialog.ts` draws them; the engine, not the form, judges the objects.
import { sentencesIn } from "../../base/reason.ts";
import type { Json, Manifest, Step } from "../../engine/scenario.ts";
import type { Action } from "../store/store.ts";
import { describeStep } from "./commands.ts";
import english from "./forms.txt";

const say = sentencesIn(english);

export interface Control {
  name: string;
  label: string;
  value?: string;
  placeholder?: string;
  /** Makes it a choice: pairs of value and label. */
  options?: [string, string][];
  suggestions?: string[];
}

export type Row = Record<string, string>;

export interface Field extends Control {
  hint?: string;
  wide?: true;
  /** Matches the dotted path of a refusal that this field is to blame for. */
  blamedFor?: RegExp;
  /** The field that fills in for this one while it is empty, and then takes its blame. */
  madeFrom?: string;
  /** Makes it a list, with a row of these controls for each entry. */
  list?: { columns: Control[]; add: string; rows?: Row[] };
}

export interface Form {
  title: string;
  submit: string;
  fields: Field[];
  /** Folded away until wanted. */
  more?: { title: string; fields: Field[] }[];
  /** No kubectl command does the same. */
  hasNoCommand?: true;
  /** Throws `FieldError` for text that cannot be made into an object. */
  action(values: Values): Action;
}

export class FieldError extends Error {
  readonly field: string;

  constructor(field: string, message: string) {
    super(message);
    this.field = field;
  }
}

/** What has been typed, and the ways to read it. */
export class Values {
  readonly texts: Record<string, string> = {};
  readonly lists: Record<string, Row[]> = {};
  readonly #form: Form;

  /** `typed` is from an earlier filling-in of the same form. */
  constructor(form: Form, typed: Row = {}) {
    this.#form = form;
    for (const { name, value, options, list } of allFields(form)) {
      if (list)
        this.lists[name] = JSON.parse(typed[name] ?? JSON.stringify(list.rows ?? [])) as Row[];
      else this.texts[name] = typed[name] ?? value ?? options?.[0][0] ?? "";
    }
  }

  /** The fields that are no longer as the form began, as text. Absent if there are none. */
  get typed(): Row | undefined {
    const asText = ({ texts, lists }: Values): Row => ({
      ...texts,
      ...Object.fromEntries(
        Object.entries(lists).map(([name, rows]) => [name, JSON.stringify(rows)]),
      ),
    });
    const typed = changes(asText(new Values(this.#form)), asText(this)) as Row;
    return Object.keys(typed).length > 0 ? typed : undefined;
  }

  text(name: string): string {
    return this.texts[name].trim();
  }

  required(name: string): string {
    if (!this.text(name)) throw new FieldError(name, say("Entry.Empty"));
    return this.text(name);
  }

  rows(name: string): Row[] {
    return this.lists[name].map((row) =>
      Object.fromEntries(Object.entries(row).map(([column, text]) => [column, text.trim()])),
    );
  }

  integer(name: string, text = this.text(name)): number {
    if (/^-?\d{1,10}$/.test(text)) return Number(text);
    throw new FieldError(name, say("Entry.NotWhole", { text }));
  }

  /** `a=1, b=2`. */
  pairs(name: string, text = this.text(name)): Record<string, string> {
    const pairs = words(text).map((pair) => {
      const [, key, value] = /^([^=]+)=(.*)$/.exec(pair) ?? [];
      if (!key) throw new FieldError(name, say("Entry.NotAPair", { pair }));
      return [key, value] as const;
    });
    return Object.fromEntries(pairs);
  }
}

export function allFields({ fields, more = [] }: Form): Field[] {
  return [...fields, ...more.flatMap((section) => section.fields)];
}

export function words(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

export function pairsText(pairs: Manifest): string {
  return Object.entries(pairs)
    .map(([key, value]) => `${key}=${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join(", ");
}

export function choices(...values: string[]): [string, string][] {
  return values.map((value) => [value, value]);
}

/** Drops the fields that are empty, as a person writing the manifest would. */
export function filled(object: Record<string, Json | undefined>): Manifest {
  const isEmpty = (value: Json | undefined) =>
    value == null || value === "" || (typeof value === "object" && !Object.keys(value).length);
  return Object.fromEntries(
    Object.entries(object).filter((entry): entry is [string, Json] => !isEmpty(entry[1])),
  );
}

/** The merge patch that turns one map into another. */
export function changes(from: Manifest, to: Manifest): Manifest {
  const keys = [...new Set([...Object.keys(from), ...Object.keys(to)])];
  const changed = keys.filter((key) => from[key] !== to[key]);
  return Object.fromEntries(changed.map((key) => [key, Object.hasOwn(to, key) ? to[key] : null]));
}

export function actionOf(step: Step, label?: string): Action {
  const described = describeStep(step);
  return { label: label ?? described.label, command: described.command, steps: [step] };
}

/** A name may be longer than a label's value, which must also end in a letter or a digit. */
export function labelValue(name: string): string {
  return name.length > 63 ? name.slice(0, 63).replace(/[-.]+$/, "") : name;
}

/** The first of `stem-1`, `stem-2`, ... that is not taken. */
export function freeName(stem: string, taken: string[]): string {
  const names = new Set(taken);
  let number = 1;
  while (names.has(`${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}
