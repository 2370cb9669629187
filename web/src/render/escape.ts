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

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim().replace(UNPRINTABLE, "\uFFFD");
}

function reference(character: string): string {
  return `&#${character.charCodeAt(0)};`;
}
