const MILLISECONDS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const TERM = /(\d{1,9}(?:\.\d+)?)(ms|s|m|h)/g;

/** Of a flag such as `--timeout=1m30s`, in milliseconds. */
export function parseDuration(text: string): number | undefined {
  if (text === "0") return 0;
  if (!text || text.replace(TERM, "")) return undefined;
  const terms = [...text.matchAll(TERM)].map(
    ([, count, unit]) => Number(count) * MILLISECONDS[unit],
  );
  return Math.round(terms.reduce((sum, term) => sum + term));
}
