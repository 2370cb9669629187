import deepestNesting from "../../../core/manifest/deepest_nesting.txt";
import { reason } from "./reasons.ts";

export const MAX_NESTING = Number(deepestNesting);
export const TOO_DEEP = reason("Value.TooDeep", { count: MAX_NESTING });
export const CONTAINS_ITSELF = reason("Value.ContainsItself");
