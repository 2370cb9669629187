import { css, html, type TemplateResult } from "lit";
import { toYaml } from "../../actions/commands.ts";
import type { Manifest } from "../../engine/scenario.ts";

const ORDER = ["apiVersion", "kind", "metadata", "spec"];

/** An object as the API server holds it, defaults and status included. */
export function manifestText(manifest: Manifest): TemplateResult {
  const leading = ORDER.filter((key) => key in manifest).map((key) => [key, null] as const);
  const text = toYaml({ ...Object.fromEntries(leading), ...manifest });
  const lines = text.split(/(?<=\n)/).map((line) => {
    const [, key = "", rest = line] = /^([\s-]*[\w./-]+:)(\s[^]*)$/.exec(line) ?? [];
    return html`<span class="muted">${key}</span>${rest}`;
  });
  // prettier-ignore
  return html`<pre class="manifest scroller" role="region" aria-label="YAML" tabindex="0">${lines}</pre>`;
}

export const manifestStyles = css`
  .manifest {
    line-height: 1.55;
  }
`;
