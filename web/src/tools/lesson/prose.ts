import { html, type TemplateResult } from "lit";

/** Paragraphs. Apart from backticks, an author's text is only ever text. */
export function prose(text: string): TemplateResult[] {
  return text
    .trim()
    .split(/\n\s*\n/)
    .map((paragraph) => html`<p>${phrase(paragraph)}</p>`);
}

export function phrase(text: string): unknown[] {
  return text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
}

export function listing(label: string, code: string): TemplateResult {
  // A long key that wrapped away from its indent would look like a top-level one.
  const parts = code
    .trimEnd()
    .split(/^( +\S+)/m)
    .map((part, index) => (index % 2 ? html`<span class="indented">${part}</span>` : part));
  return html`<pre role="region" aria-label=${label} tabindex="0">${parts}</pre>`;
}
