import MiniSearch from "minisearch";

/** The text under one heading of the manual, or one entry of the glossary. */
export interface Passage {
  /** Its file in `docs`, without `.md`. */
  page: string;
  /** The id of its heading. Empty at the top of the page. */
  section: string;
  /** Of its page. */
  title: string;
  heading: string;
  /** The words that it defines. */
  keywords: string;
  text: string;
}

export interface Hit extends Passage {
  /** A few words around the first match. Every other part is a word that matched. */
  excerpt: string[];
}

/** Any script's letters and digits. So `spec.nodeName` is two words, and `1.36` is one. */
const WORD = /(\d+(?:\.\d+)+|[\p{L}\p{N}]+)/u;
/** A question holds these, and its answer need not. */
const FILLERS = new Set("a an the is are do does i my to of what how why".split(" "));
const WORDS_BEFORE = 8;
const WORDS_SHOWN = 26;

export class Finder {
  readonly #passages: Passage[];
  readonly #index = new MiniSearch<Passage & { id: number }>({
    fields: ["title", "heading", "keywords", "text"],
    tokenize: (text) => text.split(WORD).filter((_, index) => index % 2),
    processTerm: termOf,
    searchOptions: { boost: { heading: 3, keywords: 3 }, prefix: true, combineWith: "AND" },
  });

  constructor(passages: Passage[]) {
    this.#passages = passages;
    this.#index.addAll(passages.map((passage, id) => ({ ...passage, id })));
  }

  /** The passages that have every word, best first. If there is none, it allows for typos. */
  find(query: string, most: number): { count: number; hits: Hit[] } {
    const exact = this.#index.search(query);
    const found = exact.length > 0 ? exact : this.#index.search(query, { fuzzy: 0.2 });
    const hits = found.slice(0, most).map(({ id, terms }) => {
      const passage = this.#passages[id as number];
      return { ...passage, excerpt: excerptOf(passage.text, terms) };
    });
    return { count: found.length, hits };
  }
}

/** The same for a word and its plural. Empty for a word that is not searched for. */
function termOf(word: string): string {
  const lower = word.toLowerCase();
  return FILLERS.has(lower) ? "" : lower.replace(/(?<=...)s$/, "");
}

function excerptOf(text: string, terms: string[]): string[] {
  const words = text.trim().split(" ");
  const matches = (word: string) => terms.includes(termOf(word));
  const first = words.findIndex((word) => word.split(WORD).some(matches));
  const start = Math.max(0, first - WORDS_BEFORE);
  const end = start + WORDS_SHOWN;
  const shown = [start > 0 && "…", ...words.slice(start, end), end < words.length && "…"];
  const excerpt = [""];
  for (const part of shown.filter(Boolean).join(" ").split(WORD)) {
    if (matches(part)) excerpt.push(part, "");
    else excerpt[excerpt.length - 1] += part;
  }
  return excerpt;
}
