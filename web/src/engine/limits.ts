import { reason } from "./reasons.ts";

/** The engine has the same limit, and a test keeps the two equal. */
export const MAX_NESTING = 100;
export const TOO_DEEP = reason("Value.TooDeep", { count: MAX_NESTING });
export const CONTAINS_ITSELF = reason("Value.ContainsItself");
