import { html, nothing } from "lit";

/** Whether the browser let it reach the clipboard. */
export function copied(text: string): Promise<boolean> {
  return Promise.resolve()
    .then(() => navigator.clipboard.writeText(text))
    .then(
      () => true,
      () => false,
    );
}

/** A link that was made, to copy by hand. */
export function linkField(label: string, link: string) {
  const select = ({ target }: Event) => (target as HTMLInputElement).select();
  return link
    ? html`<input readonly aria-label=${label} .value=${link} @focus=${select} />`
    : nothing;
}
