// What people paste instead of manifests, and what to tell them.
import { TOO_DEEP } from "../engine/limits.ts";
import { PRINT_DUMP, SAVE_DUMP } from "./dump-command.ts";
import { InputError } from "./input-error.ts";
import type { Range, Text } from "./text.ts";

const DUMP = `\`${PRINT_DUMP}\``;

export const EMPTY = `the input is empty; give manifests, a scenario, or the output of ${DUMP}`;
export const NOT_AN_OBJECT = `this is not a Kubernetes object or a scenario; give manifests, or the output of ${DUMP}`;
export const CUT_OFF = `the input is cut off before its end; save it whole with \`${SAVE_DUMP}\`, and use the file`;
export const HEAD_CUT_OFF = CUT_OFF.replace("before its end", "at its start");
export const UNCLOSED = "a bracket or quote that opens here or just above is not closed; close it";
export const NO_COMMA = "a comma or a closing bracket is missing before this";
export const NO_COLON = "a key on or just above this line lacks its colon, or the space after it";
export const KEY_TWICE = "this key is given twice; as in kubectl, the last value counts";
const TEMPLATE =
  "this is a Helm template that has not been rendered; use the output of `helm template`";

const NO_COMMENTS = "neither JSON nor YAML has comments of this kind; remove it";

const OTHER_OUTPUT: [RegExp, string][] = [
  [/^\/[/*]/, NO_COMMENTS],
  [/^(?:\p{Cc}\uFFFD|PK\p{Cc}{2})/u, "this is a compressed archive; unpack it first"],
  [/^\0?[^\0]\0[^\0]\0/, "this is UTF-16 without a byte-order mark; save the file as UTF-8"],
  [
    /^(?:NAMESPACE|NAME|LAST SEEN)[ \t]+[A-Z]{3}/,
    `this is kubectl's table output, which leaves out what scheduling reads; run ${DUMP} instead`,
  ],
  [
    /^(?:Name:[ \t]+\S.*\s+(?:Namespace|Roles|Labels|Priority|Selector):|Events:\s+Type\s+Reason)/,
    `this is the output of \`kubectl describe\`, which is not YAML; run ${DUMP} instead`,
  ],
  [
    /^(?:Error from server|error: |The connection to the server|Unable to connect|No resources found)/,
    `this is a message from kubectl, not its output; fix what it says, and run ${DUMP} again`,
  ],
];

const NO_BREAK_SPACE =
  "there are no-break spaces here, as in text copied from a web page; use ordinary ones";

/** They break the syntax of their own line or the next. */
const STRAYS: [RegExp, string][] = [
  [/(?<=^ *|[:-])\u00A0/m, NO_BREAK_SPACE],
  [/(?<=^[ \t]*|[,{[] +)\/[/*]/m, NO_COMMENTS],
];

/** Where a stray breaks no syntax, it ends up at the start of a key. */
export function strayInKey(key: string): string | undefined {
  if (!key.startsWith("\u00A0") && !key.startsWith("/")) return undefined;
  return STRAYS.find(([pattern]) => pattern.test(key))?.[1];
}

/** Some of these are valid YAML, so they are looked for before parsing. */
export function refuseOtherOutput(text: Text, section: Range): void {
  const start = text.find(/\S/g, section)?.start ?? section.end;
  const opening = text.slice({ start, end: section.end }, 500);
  const reason = OTHER_OUTPUT.find(([pattern]) => pattern.test(opening))?.[1];
  if (reason) throw text.error(reason, text.restOfLine(start));
}

/** A syntax error is often only the symptom. Returns the cause if it can be told, else `error`. */
export function likelyCause(error: InputError, text: Text, section: Range): InputError {
  const has = (pattern: RegExp, range = section): boolean => !!text.find(pattern, range);
  const line = text.lineAt(error.place.start ?? section.start);
  const recent = { start: Math.max(section.start, line.end - 2000), end: line.end };
  const action =
    text.find(/^\{\{/gm, { start: section.start, end: line.end }) ??
    text.find(/\{\{.*\}\}.*(?:\s+.*)?$/g, recent);
  if (action) return text.error(TEMPLATE, text.restOfLine(action.start));
  const nearby = /.*\s*.*$/.exec(text.slice(recent))?.[0] ?? "";
  for (const [pattern, reason] of STRAYS) {
    const stray = pattern.exec(nearby);
    if (stray) return text.error(reason, text.restOfLine(line.end - nearby.length + stray.index));
  }
  // kubectl writes a list's items first and its kind last.
  const hasItems = has(/^items:|^ {0,4}"items":/gm);
  const atEnd = !has(/\S/g, { start: line.end, end: section.end });
  if (hasItems && atEnd && !has(/^kind:|^ {0,4}"kind":/gm))
    return new InputError(CUT_OFF, error.place);
  const hasStart = /^(?:#.*\s+|\s*\n)?(?:\{|apiVersion:|kind:)/.test(text.slice(section, 500));
  if (!hasStart && !hasItems && has(/^kind: List|^ {0,4}"kind": "List"/gm)) {
    return text.error(HEAD_CUT_OFF, text.restOfLine(section.start));
  }
  return error;
}

/** A quoted template is valid YAML, and fails only in the engine. */
export function templateHint(written: string): string {
  return /\{\{.*\}\}/.test(written) ? ` (${TEMPLATE})` : "";
}

const SYNTAX: [RegExp, string][] = [
  [/^tab characters/, "this line is indented with a tab; YAML needs spaces"],
  [/^nesting exceeded/, TOO_DEEP],
  [
    /non-printable|null byte|valid JSON character/,
    "there is a control character here, perhaps a terminal's colour code; remove it",
  ],
  [
    /^unexpected end/,
    "the text ends inside a bracket or quote; close it, or copy the rest if it was cut off",
  ],
  [
    /^deficient/,
    "this is inside a bracket or quote; close that, or indent its lines further than its key",
  ],
  [/^missed comma/, NO_COMMA],
  [
    /^unknown escape|hexadecimal/,
    "this backslash starts no escape; double it, or use single quotes",
  ],
  [/^can not read a block|^expected ':'/, NO_COLON],
];

/** js-yaml's reason, in words that say what to do. */
export function syntaxReason(reason: string, text: Text, offset: number): string {
  const before = text.slice({ start: text.lineAt(offset).start, end: offset });
  if (/^ *\t/.test(before)) return SYNTAX[0][1];
  const known = SYNTAX.find(([pattern]) => pattern.test(reason))?.[1];
  if (known) return known;
  if (!/^bad indentation|^end of the stream/.test(reason))
    // From a colon or quote on, the reason may cite the text.
    return `this is not valid YAML: ${reason.replace(/\s*[:"].*/s, "")}`;
  return before.includes(": ")
    ? "YAML cannot read this value; put all of it in quotes"
    : "this line does not line up with those above it; check their indentation, and that each key ends in a colon and a space";
}
