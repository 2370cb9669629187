// Users' text stays text. Character references mean the same in XML, HTML and every Markdown,
// where backslashes do not.

/** What XML forbids, and the marks that reorder a line. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u202A-\u202E\u2066-\u2069\uFFFE\uFFFF]/gu;
/** Braces are for the template languages that a page may pass through. */
const MARKUP = /[&<>"'{}`\\]/g;
/** Marks of emphasis, links, tables and maths; what starts a block; what makes a bare link. */
const MARKDOWN =
  /[&<>{}`\\*_[\]|~$#@^]|^[-+=:!]|(?<=^\d+)[.)]|:(?=\/|[\w+-]+:)|(?<=www)\.|(?<=[=+])[=+]/gi;

/** The same for CommonMark and GitHub's additions alone. Inside a word, `_` is no mark. */
const COMMONMARK =
  /[<>`\\*[\]|~$@]|&(?=#?\w+;)|(?<![a-z\d])_|_(?![a-z\d])|^[-+=#]|#$|(?<=^\d+)[.)]|:(?=\/|[\w+-]+:)|(?<=www)\./gi;
/** Such as `spec.containers[*].ports`, as a word of its own or in brackets. */
const FIELD_PATH = /(?<=^|[ (])(spec(?:\.\w+|\[[\d*]+\])+)(?=$|[ ),])/;

export function markupText(text: string): string {
  return oneLine(text).replace(MARKUP, reference);
}

export function markdownText(text: string): string {
  return oneLine(text).replace(MARKDOWN, reference);
}

/** For a ticket or a chat, where it may be read unrendered: backslashes, and as few as will do. */
export function readableMarkdown(text: string): string {
  return oneLine(text)
    .split(FIELD_PATH)
    .map((part, index) => (index % 2 ? `\`${part}\`` : part.replace(COMMONMARK, "\\$&")))
    .join("");
}

/** A Markdown code block, with a fence longer than any run of backticks in it. */
export function codeBlock(info: string, code: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${info}\n${code}\n${fence}`;
}

/** One word for a POSIX shell, whatever it holds. */
export function shellWord(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim().replace(UNPRINTABLE, "\uFFFD");
}

function reference(character: string): string {
  return `&#${character.charCodeAt(0)};`;
}
