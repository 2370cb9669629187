// The translation for a figure: ours for its language, and the page's own catalogues over that.
import { type Catalogue, ENGLISH, type Translation } from "../../base/reason.ts";
import { catalogueIn } from "../../model/languages/catalogue-file.ts";
import { isFor, shippedFor } from "../../model/languages/languages.ts";
import { SITE_CATALOGUES } from "./catalogue-tags.ts";

/** What cannot be used is left out, and `faults` tells the page's author why. */
export async function translationFor(lang: string) {
  const faults: string[] = [];
  const unlessBroken = (name: string, loading: Promise<Translation | undefined>) =>
    loading.catch(({ message }: Error) => {
      faults.push(`The catalogue ${name} is not used: ${message}.`);
      return undefined;
    });
  const tags = [...document.querySelectorAll<HTMLElement>(SITE_CATALOGUES)];
  const loaded = await Promise.all([
    unlessBroken(`for ${lang}`, shippedFor(lang)),
    ...tags.map((tag) => unlessBroken(tag.getAttribute("href") ?? "in the page", own(tag, lang))),
  ]);
  const parts = loaded.filter((part) => !!part);
  const catalogue = Object.assign({}, ...parts.map((part) => part.catalogue)) as Catalogue;
  return { translation: parts[0] ? { lang: parts[0].lang, catalogue } : ENGLISH, faults };
}

async function own(tag: HTMLElement, wanted: string): Promise<Translation | undefined> {
  const isFile = tag instanceof HTMLLinkElement;
  const written = isFile ? tag.hreflang : tag.dataset.schedscopeCatalogue;
  if (!written)
    throw new Error(
      `it names no language; give ${isFile ? "hreflang" : "data-schedscope-catalogue"} one, such as "de"`,
    );
  const lang = isFor(written, wanted || "en");
  if (!lang) return undefined;
  return { lang, catalogue: await (isFile ? download(tag.href) : catalogueIn(tag.textContent)) };
}

const downloads = new Map<string, Promise<Catalogue>>();

/** Once for all the figures of a page, unless it fails. */
function download(url: string): Promise<Catalogue> {
  const loading = downloads.get(url) ?? fetched(url);
  downloads.set(url, loading);
  loading.catch(() => downloads.delete(url));
  return loading;
}

async function fetched(url: string): Promise<Catalogue> {
  const response = await fetch(url).catch(() => {
    throw new Error(
      location.protocol === "file:"
        ? "a page on file:// may not read files, so write it in the page"
        : "it cannot be loaded; check the address, its CORS header and the page's content policy",
    );
  });
  if (!response.ok)
    throw new Error(`it cannot be loaded (HTTP ${response.status}); check the address`);
  return catalogueIn(new Uint8Array(await response.arrayBuffer()));
}
