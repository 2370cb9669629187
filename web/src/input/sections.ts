import { END_CUT_OFF } from "./mistakes.ts";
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
  // To a RegExp, U+2028 and U+2029 end lines too.
  `^(?<![\\u2028\\u2029])\\uFEFF?(?:${[
    /(?:---|\.\.\.)(?=[\s#]|$)/.source,
    /%YAML .*/.source,
    /Warning: .*/.source, // kubectl's standard error, copied along with its output.
    `(?:${PROMPTS.join("|")})(?:.*\\\\\\r?\\n)*.*`,
    /(?<=\uFEFF)/.source, // A byte-order mark alone: another file starts here.
    /(?:apiVersion|kind|items):|\{(?=\s+"|"\w+":)/.source, // Perhaps appended output.
  ].join("|")})`,
  "gm",
);

const OBJECT_KEY = /(?:^|[{,])[\s-]{0,40}["']?(?:apiVersion|kind)["']?\s?:/m;

/**
 * The stretches that each hold one YAML document, or some JSON. As in kubectl, `---` divides them
 * before anything is parsed. So do shell prompts and Markdown fences, which are left out.
 */
export function* sections(text: Text, range: Range): Generator<Range> {
  for (const region of outsideLogs(text, range).flatMap((part) => outsideProse(text, part))) {
    let { start } = region;
    const keys = new Set<string>();
    for (const boundary of text.matches(BOUNDARY, region)) {
      const key = /^\uFEFF?(apiVersion:|kind:|items:|\{)$/.exec(text.slice(boundary))?.[1];
      const before = { start, end: boundary.start };
      if (!key || isAppended(text, before, key, keys)) {
        yield before;
        start = key ? boundary.end - key.length : boundary.end;
        keys.clear();
      }
      if (key) keys.add(key);
    }
    yield { start, end: region.end };
  }
}

/**
 * `kubectl get -o yaml >>` writes no `---`, so its next output shows by a key that comes again.
 * In a manifest written by hand, that is a key given twice, as it is to kubectl.
 */
function isAppended(text: Text, before: Range, key: string, keys: Set<string>): boolean {
  if (key === "{") return keys.has("kind:") || keys.has("items:");
  if (!keys.has(key)) return false;
  const next = text.content.slice(before.end, before.end + 100);
  return (
    keys.has("items:") ||
    /^.*\s+(?:items:|kind: \w*List\s)/.test(next) ||
    !!text.find(/^ {2}uid: /m, before)
  );
}

const LOGS_START = /^==== START logs for container .* ====/m;

export function holdsLogs(text: Text): boolean {
  return !!text.find(LOGS_START, text.whole);
}

/** `kubectl cluster-info dump` prints each container's log between its lists. */
function outsideLogs(text: Text, { start, end }: Range): Range[] {
  const regions: Range[] = [];
  for (let opening; (opening = text.find(LOGS_START, { start, end }));) {
    regions.push({ start, end: opening.start });
    const line = text.slice(opening).replace("START", "END").replace(/\W/g, "\\$&");
    const closing = text.find(new RegExp(line), { start: opening.end, end });
    if (!closing) throw text.error(END_CUT_OFF, { start: end, end });
    start = closing.end;
  }
  return [...regions, { start, end }];
}

/** In Markdown, the blocks that are marked as YAML or JSON, and whatever else holds an object. */
function outsideProse(text: Text, range: Range): Range[] {
  // Looking for the marks first is several times faster than trying each line's indentation.
  const first = text.find(/```|~~~/, range) && text.find(/^\uFEFF? *(?=```|~~~)/m, range);
  if (!first) return [range];
  // An indented fence after the start of an object, or of a block scalar, is within a string.
  const before = { start: range.start, end: first.start };
  const within = text.find(OBJECT_KEY, before) ?? text.find(/[:-] [|>][-+\d]*\s*$/m, before);
  const indent = within ? "" : text.slice(first).replace("\uFEFF", "");

  const regions: Range[] = [];
  let { start } = range;
  let marked = false;
  const keep = (end: number): void => {
    if (marked || text.find(OBJECT_KEY, { start, end })) regions.push({ start, end });
  };
  const fences = new RegExp(`^\\uFEFF?${indent}(?:\`\`\`|~~~).*`, "gm");
  for (const fence of text.matches(fences, range)) {
    keep(fence.start);
    start = fence.end;
    marked = /ya?ml|json/i.test(text.slice(fence));
  }
  keep(range.end);
  return regions.length > 0 ? regions : [range];
}
