export const MAX_NESTING = 100;
export const TOO_DEEP = `values are nested more than ${MAX_NESTING} deep, which is the limit`;
