import { html, type TemplateResult } from "lit";
import { ICON_PATHS, type IconName } from "./icon-paths.ts";

/** Decoration: the text beside it, or the button's label, carries the meaning. */
export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon ${name}" viewBox="0 0 16 16" aria-hidden="true">
    <path d=${ICON_PATHS[name]} />
  </svg>`;
}

/** A disabled one stays focusable, so that the keyboard keeps its place. */
export function iconButton(
  name: IconName,
  label: string,
  onClick: (event: Event) => void,
  disabled = false,
): TemplateResult {
  return html`<button
    type="button"
    class="plain square"
    aria-label=${label}
    title=${label}
    aria-disabled=${disabled}
    @click=${disabled ? undefined : onClick}
  >
    ${icon(name)}
  </button>`;
}
