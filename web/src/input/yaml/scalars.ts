// Plain scalars as kubectl types them. That is YAML 1.1, except that dates and `1:30` stay text
// and `0o17` and `1e3` are numbers.

export type Scalar = null | boolean | bigint | number | string;

const WORDS = new Map<string, Scalar>();
for (const [value, spellings] of [
  [null, "~ null Null NULL"],
  [true, "y Y yes Yes YES true True TRUE on On ON"],
  [false, "n N no No NO false False FALSE off Off OFF"],
  [Infinity, ".inf .Inf .INF +.inf +.Inf +.INF"],
  [-Infinity, "-.inf -.Inf -.INF"],
  [NaN, ".nan .NaN .NAN"],
] as const) {
  for (const spelling of spellings.split(" ")) WORDS.set(spelling, value);
}

const INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|0|[1-9]\d*)$/i;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;

/** Integers come back as bigints. One beyond 64 bits is a float, as it is to kubectl. */
export function resolveScalar(source: string): Scalar {
  if (source === "") return null;
  const word = source.length <= 5 ? WORDS.get(source) : undefined;
  if (word !== undefined) return word;
  if (source[0] > "9" || !/^(?:[-+\d]|\.\d)/.test(source)) return source;
  const digits = source.replaceAll("_", "");
  const integer = parseInteger(digits);
  if (integer !== undefined) return integer;
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : source;
}

function parseInteger(digits: string): bigint | undefined {
  const [, sign, magnitude] = INTEGER.exec(digits) ?? [];
  if (!magnitude) return undefined;
  const value = BigInt(magnitude.replace(/^0(?=\d)/, "0o")) * (sign === "-" ? -1n : 1n);
  return value >= -(2n ** 63n) && value < (sign ? 2n ** 63n : 2n ** 64n) ? value : undefined;
}

/** A scalar with an explicit tag, or undefined if it is not of that type. */
export function resolveTagged(tag: string, source: string): Scalar | undefined {
  const value = resolveScalar(source);
  switch (tag.replace(/^!<tag:yaml\.org,2002:(\w+)>$/, "!!$1")) {
    case "!!null":
      return value === null ? null : undefined;
    case "!!bool":
      return typeof value === "boolean" ? value : undefined;
    case "!!int":
      return typeof value === "bigint" ? value : undefined;
    case "!!float":
      return typeof value === "bigint" || typeof value === "number" ? Number(value) : undefined;
    case "!!binary":
      return decodeBase64(source);
    default:
      return source;
  }
}

function decodeBase64(source: string): string | undefined {
  try {
    return new TextDecoder().decode(Uint8Array.from(atob(source), (byte) => byte.charCodeAt(0)));
  } catch {
    return undefined;
  }
}
