// Users' text stays text. Character references mean the same in XML, HTML and every Markdown,
// where backslashes do not.

/** What XML forbids, and the marks that reorder a line. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u202A-\u202E\u2066-\u2069\uFFFE\uFFFF]/gu;
/** Braces are for the template languages that a page may pass through. */
const MARKUP = /[&<>"'{}`\\]/g;
/** Marks of emphasis, links, tables and maths; what starts a block; what makes a bare link. */
const MARKDOWN = /[&<>{}`\\*_[\]|~$#@^]|^[-+=:!]|(?<=^\d+)[.)]|:(?=\S)|(?<=www)\.|(?<=[=+])[=+]/gi;

export function markupText(text: string): string {
  return oneLine(text).replace(MARKUP, reference);
}

export function markdownText(text: string): string {
  return oneLine(text).replace(MARKDOWN, reference);
}

/** A Markdown code block, with a fence longer than any run of backticks in it. */
export function codeBlock(info: string, code: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${info}\n${code}\n${fence}`;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim().replace(UNPRINTABLE, "\uFFFD");
}

function reference(character: string): string {
  return `&#${character.charCodeAt(0)};`;
}
