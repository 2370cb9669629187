import type { Range, Text } from "./text.ts";

const COMMAND = /(?:sudo +)?(?:kubectl|k|oc|helm|kustomize|cat) +[\w./-]/.source;
const PROMPTS = [
  /\$(?= |$)/.source,
  /(?:\(\S+\) )?(?:[\w.-]+@[\w.-]+[: ][^\s$#%]* ?|\[[^\]\s]+@[^\]\n]+\]|[~/]\S* ?)[$#%](?= |$)/
    .source,
  /(?:PS )?(?:[A-Z]:\\|\/)[^>\n]*>/.source,
  /[❯➜λ]/.source,
  `(?:[%>] +)?${COMMAND}`,
];

/** Each is at the start of a line, where no value inside an object can be. */
const BOUNDARY = new RegExp(
  `^\\uFEFF?(?:${[
    /(?:---|\.\.\.)(?=[\s#]|$)/.source,
    /%YAML .*/.source,
    /Warning: .*/.source, // kubectl's standard error, copied along with its output.
    `(?:${PROMPTS.join("|")})(?:.*\\\\\\r?\\n)*.*`,
    /(?<=\uFEFF)/.source, // A byte-order mark alone: another file starts here.
  ].join("|")})`,
  "gm",
);

const OBJECT_KEY = /(?:^|[{,])[\s-]{0,40}["']?(?:apiVersion|kind)["']?\s?:/m;

/**
 * The stretches that each hold one YAML document, or some JSON. As in kubectl, `---` divides them
 * before anything is parsed. So do shell prompts and Markdown fences, which are left out.
 */
export function sections(text: Text): Range[] {
  return outsideProse(text).flatMap((region) => {
    const content = text.slice(region);
    const found: Range[] = [];
    let start = region.start;
    for (const { 0: boundary, index } of content.matchAll(BOUNDARY)) {
      if (/[\u2028\u2029]/.test(content.charAt(index - 1))) continue; // Line ends only to a RegExp.
      found.push({ start, end: region.start + index });
      start = region.start + index + boundary.length;
    }
    return [...found, { start, end: region.end }];
  });
}

/** In Markdown, the blocks that are marked as YAML or JSON, and whatever else holds an object. */
function outsideProse(text: Text): Range[] {
  const { content } = text;
  const whole = [{ start: 0, end: content.length }];
  const first = /^\uFEFF?( *)(?:```|~~~)/m.exec(content);
  if (!first) return whole;
  // An indented fence after the start of an object is within one of its strings.
  const indent = OBJECT_KEY.test(content.slice(0, first.index)) ? "" : first[1];

  const regions: Range[] = [];
  let start = 0;
  let marked = false;
  const keep = (end: number): void => {
    if (marked || OBJECT_KEY.test(content.slice(start, end))) regions.push({ start, end });
  };
  const fences = new RegExp(`^\\uFEFF?${indent}(?:\`\`\`|~~~).*`, "gm");
  for (const { 0: fence, index } of content.matchAll(fences)) {
    keep(index);
    start = index + fence.length;
    marked = /ya?ml|json/i.test(fence);
  }
  keep(content.length);
  return regions.length > 0 ? regions : whole;
}
