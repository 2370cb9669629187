/**
 * An integer that a JavaScript number would round. It is plain data, so that it survives storage
 * and the trip to a Worker, and it reaches the engine as a bare JSON number.
 */
export type ExactInteger = { $integer: string };

export function exactInteger(value: bigint): number | ExactInteger {
  return Number.isSafeInteger(Number(value)) ? Number(value) : { $integer: String(value) };
}

export function exactJson(value: object): string {
  return unwrapExactIntegers(JSON.stringify(value));
}

/** The pattern cannot match inside a JSON string, where its quotes would be escaped. */
export function unwrapExactIntegers(json: string): string {
  return json.includes("$integer") ? json.replace(/\{"\$integer":"(-?\d+)"\}/g, "$1") : json;
}

const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|[-\d][-+.\deE]*/g;

/** The reverse: a JSON text that `JSON.parse` reads with no integer rounded. */
export function wrapExactIntegers(json: string): string {
  return json.replace(STRING_OR_NUMBER, (token) =>
    /^-?\d+$/.test(token) ? JSON.stringify(exactInteger(BigInt(token))) : token,
  );
}
