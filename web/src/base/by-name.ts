/** Puts `node-2` before `node-10`. `localeCompare` with options would make a collator for each pair. */
export const byName = new Intl.Collator("en", { numeric: true }).compare;
