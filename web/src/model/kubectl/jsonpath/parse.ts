// kubectl's dialect of JSONPath: a text with paths in braces. No library has its ranges or its errors.

/** In kubectl's words. */
export class JsonPathError extends Error {}

export type Move =
  | { field: string }
  | { constant: string | number | boolean }
  | { identifier: string }
  | { slice: [start?: number, end?: number, step?: number] }
  | { index: number }
  | { union: Path[] }
  | { filter: Path; operator?: string; operand?: Path }
  | { every: "child" | "descendant" };

export type Path = Move[];

const NAME = String.raw`(?:[^\s.,[\]$@{}\\]|\\.)*`;
const QUOTED = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const TOKEN = new RegExp(
  [
    String.raw`[ @$}]`,
    String.raw`\[\?\((?:${QUOTED}|[^)\n"'])*\)\]`,
    String.raw`\[(?!\?\()[^\]\n]*\]`,
    QUOTED,
    String.raw`\.\.(?:\w${NAME})?`,
    String.raw`\.${NAME}`,
    String.raw`[-+\d][\d.]*`,
    String.raw`[\p{L}_]${NAME}`,
  ].join("|"),
  "uy",
);
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };
const LONGEST = 5000;

/** One path for each pair of braces, and for each text between them. */
export function parseTemplate(template: string): Path[] {
  if (template.length > LONGEST) throw new JsonPathError("the template is too long");
  const paths: Path[] = [];
  for (let at = 0; at < template.length;) {
    const open = `${template}{`.indexOf("{", at);
    if (open > at) paths.push([{ constant: template.slice(at, open) }]);
    if (open === template.length) break;
    const tokens: string[] = [];
    for (at = open + 1; tokens.at(-1) !== "}"; at += tokens[tokens.length - 1].length) {
      TOKEN.lastIndex = at;
      tokens.push(TOKEN.exec(template)?.[0] ?? refuse(template.slice(at)));
    }
    paths.push(tokens.flatMap(movesOf));
  }
  return paths;
}

/** For `--sort-by` and columns, which may leave out the braces and the first dot. */
export function inBraces(path: string): string {
  const [, inside, bare] = /^(?:\{\.?([^{}]+)\}|\.?([^{}]+))$/.exec(path) ?? [];
  if (inside || bare) return `{.${inside ?? bare}}`;
  throw new JsonPathError(
    "unexpected path string, expected a 'name1.name2' or '.name1.name2' or '{name1.name2}' or '{.name1.name2}'",
  );
}

function parsePath(text: string): Path {
  return parseTemplate(`{${text}}`)[0];
}

function refuse(rest: string): never {
  const [first = "\n"] = rest;
  const code = first.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  let reason = `unrecognized character in action: U+${code} '${first}'`;
  if (first === "\n") reason = "unclosed action";
  if (first === "[") reason = "unterminated array";
  if (first === '"' || first === "'") reason = "unterminated quoted string";
  if (rest.startsWith("[?("))
    reason = rest.includes(")") ? "unclosed array expect ]" : "unterminated filter";
  throw new JsonPathError(reason);
}

function movesOf(token: string): Path {
  if (/^[ @$}]$/.test(token)) return [];
  if (token.startsWith("[?(")) return [filter(token.slice(3, -2))];
  if (token.startsWith("[")) return subscript(token.slice(1, -1));
  if (token.startsWith("..")) return [{ every: "descendant" }, ...movesOf(token.slice(1))];
  if (token === ".") return [];
  if (token === ".*") return [{ every: "child" }];
  if (token.startsWith(".")) return [{ field: token.slice(1).replaceAll("\\", "") }];
  if (/^["']/.test(token)) {
    const text = token.slice(1, -1).replace(/\\(.)/g, (_, one: string) => ESCAPES[one] ?? one);
    return [{ constant: text }];
  }
  if (token === "true" || token === "false") return [{ constant: token === "true" }];
  if (!/^[-+\d]/.test(token)) return [{ identifier: token }];
  if (Number.isNaN(Number(token))) throw new JsonPathError(`cannot parse number ${token}`);
  return [{ constant: Number(token) }];
}

function filter(text: string): Move {
  const [, left, operator, right] = /^([^!<>=]+)([!<>=]+)(.+)$/.exec(text) ?? [];
  if (!operator) return { filter: parsePath(text) };
  return { filter: parsePath(left), operator, operand: parsePath(right) };
}

function subscript(text: string): Path {
  if (text.includes(",")) return [{ union: text.split(",").map((one) => subscript(one.trim())) }];
  if (/^'[^']*'$/.test(text)) return parsePath(`.${text.slice(1, -1)}`);
  if (text === "*") return [{ slice: [] }];
  if (/^(-?\d+)?$/.test(text)) return [{ index: Number(text) }];
  if (!/^(-?\d+)?(:(-?\d+)?){1,2}$/.test(text))
    throw new JsonPathError(`invalid array index ${text}`);
  const [start, end, step] = text.split(":").map((one) => (one ? Number(one) : undefined));
  return [{ slice: [start, end, step] }];
}
