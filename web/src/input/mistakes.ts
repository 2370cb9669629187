// What people paste instead of manifests, and what to tell them.
import type { Reason } from "../base/reason.ts";
import { PRINT_DUMP, SAVE_DUMP } from "./dump-command.ts";
import { InputError, type Why } from "./input-error.ts";
import { reason } from "./reasons.ts";
import type { Range, Text } from "./text.ts";

export const EMPTY = reason("Input.Empty", { command: PRINT_DUMP });
export const NOT_AN_OBJECT = reason("Input.NotAnObject", { command: PRINT_DUMP });
export const END_CUT_OFF = reason("Input.EndCutOff", { command: SAVE_DUMP });
export const START_CUT_OFF = reason("Input.StartCutOff", { command: SAVE_DUMP });

/** By how it opens. */
const OTHER_OUTPUT: [RegExp, Reason][] = [
  [/^\/[/*]/, reason("Syntax.SlashComment")],
  [/^(?:\p{Cc}\uFFFD|PK\p{Cc}{2})/u, reason("Input.Archive")],
  [/^\0?[^\0]\0[^\0]\0/, reason("Input.NullBytes")],
  [
    /^(?:NAMESPACE|NAME|LAST SEEN)[ \t]+[A-Z]{3}/,
    reason("Input.KubectlTable", { command: PRINT_DUMP }),
  ],
  [
    /^(?:Name:[ \t]+\S.*\s+(?:Namespace|Roles|Labels|Priority|Selector):|Events:\s+Type\s+Reason)/,
    reason("Input.KubectlDescription", { command: PRINT_DUMP }),
  ],
  [
    /^(?:Error from server|error: |The connection to the server|Unable to connect|No resources found)/,
    reason("Input.KubectlMessage", { command: PRINT_DUMP }),
  ],
];

/** They break the syntax of their own line or the next. */
const STRAYS: [RegExp, Reason][] = [
  [/(?<=^ *|[:-])\u00A0/m, reason("Syntax.NoBreakSpace")],
  [/(?<=^[ \t]*|[,{[] +)\/[/*]/m, reason("Syntax.SlashComment")],
];

/** Where a stray breaks no syntax, it ends up at the start of a key. */
export function strayInKey(key: string): Reason | undefined {
  if (!key.startsWith("\u00A0") && !key.startsWith("/")) return undefined;
  return STRAYS.find(([pattern]) => pattern.test(key))?.[1];
}

/** Some of these are valid YAML, so they are looked for before parsing. */
export function refuseOtherOutput(text: Text, section: Range): void {
  const start = text.find(/\S/, section)?.start ?? section.end;
  const opening = text.slice({ start, end: section.end }, 500);
  const why = OTHER_OUTPUT.find(([pattern]) => pattern.test(opening))?.[1];
  if (why) throw text.error(why, text.restOfLine(start));
}

/** A syntax error is often only the symptom. Returns the cause if it can be told, else `error`. */
export function likelyCause(error: InputError, text: Text, section: Range): InputError {
  if (error.place.start === undefined) return error;
  const has = (pattern: RegExp, range = section): boolean => !!text.find(pattern, range);
  const line = text.lineAt(error.place.start);
  const recent = { start: Math.max(section.start, line.end - 2000), end: line.end };
  const action =
    text.find(/^\{\{/m, { start: section.start, end: line.end }) ??
    text.find(/\{\{.*\}\}.*(?:\s+.*)?$/, recent);
  if (action) return text.error(reason("Input.HelmTemplate"), text.restOfLine(action.start));
  const nearby = /.*\s*.*$/.exec(text.slice(recent))?.[0] ?? "";
  for (const [pattern, why] of STRAYS) {
    const stray = pattern.exec(nearby);
    if (stray) return text.error(why, text.restOfLine(line.end - nearby.length + stray.index));
  }
  // kubectl writes a list's items first and its kind last.
  const hasItems = has(/^items:|^ {0,4}"items":/m);
  const atEnd = !has(/\S/, { start: line.end, end: section.end });
  const lacksEnd = hasItems && atEnd && !has(/^kind:|^ {0,4}"kind":/m);
  const endsUnclosed = typeof error.why === "object" && error.why.code === "Syntax.EndsUnclosed";
  if (lacksEnd || (endsUnclosed && has(/"items":/)))
    return new InputError(END_CUT_OFF, error.place);
  const hasStart = /^(?:#.*\s+|\s*\n)?(?:\{|apiVersion:|kind:)/.test(text.slice(section, 500));
  if (!hasStart && !hasItems && has(/^kind: List|^ {0,4}"kind": "List"/m)) {
    return text.error(START_CUT_OFF, text.restOfLine(section.start));
  }
  return error;
}

/** A quoted template is valid YAML, and so is `{disk=ssd}`. They fail only in the engine. */
export function withLikelyCause(refusal: string, written: string, field: unknown): Why {
  const [, key, value] = /^([\w./-]+)[=:](.+)/.exec(String(field)) ?? [];
  const cause = /\{\{.*\}\}/.test(written)
    ? reason("Input.HelmTemplate")
    : key && reason("Input.PairAsKey", { key, value });
  return cause ? reason("Input.WithLikelyCause", { refusal, cause }) : refusal;
}
