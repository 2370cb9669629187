/** A string in double quotes. One that is not closed ends with its line. */
export const QUOTED = /"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?/;

/** All up to the next bracket outside strings. The count bounds the stack that a match needs. */
const NO_BRACKET = new RegExp(`[^"[\\]{}]*(?:${QUOTED.source}[^"[\\]{}]*){0,1000}`, "y");

/** How long the value is whose opening bracket starts `content`. Undefined if it is not closed. */
export function bracketedLength(content: string): number | undefined {
  for (let at = 0, depth = 0; at < content.length; at = NO_BRACKET.lastIndex) {
    const sign = content[at];
    if (sign === "{" || sign === "[") depth++;
    else if (sign === "}" || sign === "]") depth--;
    if (depth === 0) return at + 1;
    NO_BRACKET.lastIndex = sign === '"' ? at : at + 1;
    NO_BRACKET.test(content);
  }
  return undefined;
}
