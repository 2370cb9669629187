// The languages that we ship, and which tags they serve.
import type { Translation } from "../../base/reason.ts";

/** Each is fetched when it is first needed. The files are in `web/languages`. */
export const LANGUAGES = {
  es: { name: "Español", load: () => import("../../../languages/es.txt") },
  "zh-Hans": { name: "简体中文", load: () => import("../../../languages/zh-Hans.txt") },
};

export async function shippedFor(wanted: string): Promise<Translation | undefined> {
  const found = Object.entries(LANGUAGES).find(([lang]) => isFor(lang, wanted));
  if (!found) return undefined;
  const [lang, { load }] = found;
  const entries = [...(await load()).default.matchAll(/^([\w.]+) = (.*)$/gm)];
  return { lang, catalogue: Object.fromEntries(entries.map(([, code, text]) => [code, text])) };
}

/**
 * Gives `offered` in its standard spelling if it serves a reader of `wanted`. `es` serves `es-MX`,
 * but not the reverse. `zh-Hans` serves `zh` and `zh-CN`, but not `zh-TW`, which has another script.
 */
export function isFor(offered: string, wanted: string): string | undefined {
  const [ours, theirs] = [offered, wanted].map(localeOf);
  if (!ours || !theirs) return undefined;
  const [a, b] = [ours.maximize(), theirs.maximize()];
  const suits =
    a.language === b.language && a.script === b.script && (!ours.region || a.region === b.region);
  return suits ? ours.baseName : undefined;
}

/** Site generators also write `zh_CN`. */
function localeOf(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag.trim().replaceAll("_", "-"));
  } catch {
    return undefined;
  }
}
