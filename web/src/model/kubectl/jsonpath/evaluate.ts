import type { Json } from "../../../engine/scenario.ts";
import { isMapping } from "../../../input/values.ts";
import { goText, own, sortedEntries } from "../json.ts";
import { JsonPathError, type Move, type Path } from "./parse.ts";

/** Unions and `..` multiply each other's results, so a short path can ask for too many. */
const MOST_VALUES = 2_000_000;

/** The values that each path of the template finds, in the order in which they are printed. */
export function evaluate(template: Path[], root: Json, mostValues = MOST_VALUES): Json[][] {
  const search = new Search(mostValues);
  search.run(template, root);
  return search.results;
}

const keywordOf = ([first]: Path) => (first && "identifier" in first ? first.identifier : "");

class Search {
  readonly results: Json[][] = [];
  #valuesLeft: number;

  constructor(mostValues: number) {
    this.#valuesLeft = mostValues;
  }

  run(template: Path[], current: Json): void {
    this.#spend(template.length);
    for (let at = 0; at < template.length; at++) {
      const path = template[at];
      if (keywordOf(path) === "end") throw new JsonPathError("not in range, nothing to end");
      if (keywordOf(path) !== "range") {
        const found = this.#follow(path, [current]);
        for (const value of found) this.#spend(sizeOf(value));
        this.results.push(found);
        continue;
      }
      const start = at + 1;
      for (let depth = 1; depth > 0 && ++at < template.length;) {
        if (keywordOf(template[at]) === "range") depth++;
        if (keywordOf(template[at]) === "end") depth--;
      }
      const body = template.slice(start, at);
      for (const item of this.#follow(path.slice(1), [current])) this.run(body, item);
    }
  }

  #follow(path: Path, values: Json[]): Json[] {
    for (const move of path) {
      const from = values;
      this.#spend(1);
      if ("union" in move)
        values = move.union.flatMap((one) => this.#counted(this.#follow(one, from)));
      else if ("constant" in move) values = [move.constant];
      else values = from.flatMap((value) => this.#counted(this.#move(move, value)));
    }
    return values;
  }

  #move(move: Exclude<Move, { union: unknown } | { constant: unknown }>, value: Json): Json[] {
    if ("identifier" in move) throw new JsonPathError(`unrecognized identifier ${move.identifier}`);
    if ("every" in move) return move.every === "child" ? childrenOf(value) : descendantsOf(value);
    if ("field" in move) {
      const found = isMapping(value) ? own(value, move.field) : undefined;
      return found === undefined ? [] : [found];
    }
    if (value === null) return [];
    if ("filter" in move) {
      if (!Array.isArray(value))
        throw new JsonPathError(`${goText(value)} is not array and cannot be filtered`);
      return value.filter((item) => this.#passes(move, item));
    }
    if (!Array.isArray(value)) throw new JsonPathError(`${goType(value)} is not array or slice`);
    if ("slice" in move) return slice(value, ...move.slice);
    return slice(value, move.index, move.index + 1 || undefined, 1, true);
  }

  #passes({ filter, operator, operand }: Extract<Move, { filter: Path }>, item: Json): boolean {
    if (!operand) return this.#follow(filter, [item]).length > 0;
    const sides: Json[] = [];
    for (const path of [filter, operand]) {
      const found = this.#follow(path, [item]);
      if (found.length === 0) return false;
      if (found.length > 1) throw new JsonPathError("can only compare one element at a time");
      sides.push(found[0]);
    }
    return compare(sides[0], operator, sides[1]);
  }

  #counted(values: Json[]): Json[] {
    this.#spend(values.length + 1);
    return values;
  }

  #spend(count: number): void {
    if ((this.#valuesLeft -= count) < 0) throw new JsonPathError("the path finds too many values");
  }
}

/** About what it costs to print, in small values. */
function sizeOf(value: Json): number {
  if (typeof value === "string") return value.length / 10;
  return childrenOf(value).reduce<number>((sum, child) => sum + sizeOf(child), 1);
}

function childrenOf(value: Json): Json[] {
  if (Array.isArray(value)) return value;
  return isMapping(value) ? sortedEntries(value).map(([, child]) => child) : [];
}

/** Those that have children, and the value itself. */
function descendantsOf(value: Json, found: Json[] = []): Json[] {
  const children = childrenOf(value);
  if (children.length > 0) found.push(value);
  for (const child of children) descendantsOf(child, found);
  return found;
}

function slice(items: Json[], from = 0, to = items.length, step = 1, isIndex = false): Json[] {
  const [start, end] = [from, to].map((index) => (index < 0 ? index + items.length : index));
  if (start === end && !isIndex) return [];
  const outside = [start, end - 1].find(
    (index, isEnd) => index >= items.length || index < (isEnd ? -1 : 0),
  );
  if (outside !== undefined)
    throw new JsonPathError(`array index out of bounds: index ${outside}, length ${items.length}`);
  if (start > end)
    throw new JsonPathError(`starting index ${start} is greater than ending index ${end}`);
  if (step <= 0) throw new JsonPathError("step must be > 0");
  return items.slice(start, end).filter((_, index) => index % step === 0);
}

function compare(left: Json, operator = "", right: Json): boolean {
  if (!/^([=!<>]=|[<>])$/.test(operator))
    throw new JsonPathError(`unrecognized filter operator ${operator}`);
  if (typeof left === "object" || typeof right === "object")
    throw new JsonPathError("invalid type for comparison");
  if (typeof left !== typeof right) throw new JsonPathError("incompatible types for comparison");
  if (left === right) return ["==", "<=", ">="].includes(operator);
  return operator === "!=" || operator.startsWith(left < right ? "<" : ">");
}

function goType(value: Json): string {
  if (typeof value === "object") return "map[string]interface {}";
  return typeof value === "string" ? "string" : typeof value === "number" ? "int64" : "bool";
}
