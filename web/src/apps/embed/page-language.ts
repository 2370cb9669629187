/** The nearest `lang` attribute, also beyond the shadow roots that the element is in. */
export function languageAround(element?: Element): string {
  if (!element) return "";
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  return element.closest("[lang]")?.getAttribute("lang") ?? languageAround(host);
}

export function watchLanguage(element: Element, onChange: () => void, signal: AbortSignal): void {
  const changes = new MutationObserver(onChange);
  for (let inner: Element | undefined = element; inner;) {
    const root = inner.getRootNode() as Node & Partial<ShadowRoot>;
    changes.observe(root, { subtree: true, attributeFilter: ["lang"] });
    inner = root.host;
  }
  signal.addEventListener("abort", () => changes.disconnect());
}

export function isEnglish(lang: string): boolean {
  return /^(en\b|$)/i.test(lang);
}
