export const MAX_NESTING = 100;
export const TOO_DEEP = `values are nested more than ${MAX_NESTING} deep, which is the limit`;
export const CONTAINS_ITSELF = "this value contains itself; give it a copy instead";
