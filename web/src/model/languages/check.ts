// Holds a translation to the English sentences.
import type { Catalogue } from "../../base/reason.ts";

const STYLES = ["quote", "capital", "and", "or", "clauses", "sentences", "then", "cause"];
const FORM = /\.(one|other)$/;

/**
 * One line for each fault. `english` has every sentence that may be translated, and `needed` those
 * that must be. A key that starts with `$` is a comment.
 */
export function faultsIn(catalogue: Catalogue, english: Catalogue, needed: Catalogue): string[] {
  const has = (key: string) => Object.hasOwn(catalogue, key);
  const missing = Object.entries(needed)
    .filter(
      ([key]) =>
        !has(key) && !has(key.replace(FORM, "")) && !(has(`${key}.one`) && has(`${key}.other`)),
    )
    .map(([key, sentence]) => `${key} is missing; the English is: ${sentence}`);
  const wrong = Object.entries(catalogue)
    .filter(([key]) => !key.startsWith("$"))
    .flatMap(([key, sentence]) =>
      faultsOf(key, sentence, english).map((fault) => `${key} ${fault}`),
    );
  return [...missing, ...wrong];
}

function faultsOf(key: string, sentence: string, english: Catalogue): string[] {
  const code = key.replace(FORM, "");
  const forms = [code, `${code}.one`, `${code}.other`].filter((one) => Object.hasOwn(english, one));
  if (forms.length === 0) return ["is not a code; check its spelling, or remove it"];
  if (!sentence.trim()) return ["is empty; translate it, or remove it"];
  const operands = new Set(
    forms.flatMap((form) => operandsIn(english[form]).map(({ name }) => name)),
  );
  // Where English has two forms, the count may be said or not, and a kind's plural is optional.
  const optional = forms[0] === code ? [] : ["count", "kind", "kinds"];
  const isCounted = optional.length > 0 || operands.has("count");
  if (key !== code && !isCounted) return [`has no count to choose it by; name it ${code}`];
  const used = operandsIn(sentence);
  return [
    ...[...operands]
      .filter((name) => !optional.includes(name) && !used.some((one) => one.name === name))
      .map((name) => `lacks the operand {${name}}`),
    ...used
      .filter(({ name }) => !operands.has(name) && !(name === "count" && isCounted))
      .map(({ name }) => `has {${name}}, which is not one of its operands`),
    ...used
      .filter(({ style }) => style && !STYLES.includes(style))
      .map(({ style }) => `has the style :${style}; use one of ${STYLES.join(", ")}`),
  ];
}

function operandsIn(sentence: string): { name: string; style?: string }[] {
  return [...sentence.matchAll(/\{([\p{L}\d_]+)(?::(\p{L}+))?\}/gu)].map(([, name, style]) => ({
    name,
    style,
  }));
}
