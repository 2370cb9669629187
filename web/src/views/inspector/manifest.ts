import { css, html, nothing, type TemplateResult } from "lit";
import { sentencesIn } from "../../base/reason.ts";
import { toYaml } from "../../model/actions/commands.ts";
import type { Manifest } from "../../engine/scenario.ts";
import english from "./sentences.txt";

const say = sentencesIn(english);

const ORDER = ["apiVersion", "kind", "metadata", "spec"];

/** An object as the API server holds it, defaults and status included. `field` is highlighted. */
export function manifestText(manifest: Manifest, field = ""): TemplateResult {
  const leading = ORDER.filter((key) => key in manifest).map((key) => [key, null] as const);
  const text = toYaml({ ...Object.fromEntries(leading), ...manifest });
  const source = text.split(/(?<=\n)/);
  const marked = linesOfField(source, field);
  const lines = source.map((line, index) => {
    const [, key = "", rest = line] = /^([\s-]*[\w./-]+:)(\s[^]*)$/.exec(line) ?? [];
    if (marked[index]) return html`<mark tabindex="-1">${line}</mark>`;
    return html`<span class="muted">${key}</span>${rest}`;
  });
  const note = say(marked.includes(true) ? "FieldLink.Highlighted" : "FieldLink.Lacking", { field })
    .split(field)
    .map((words, index) => html`${index ? html`<code>${field}</code>` : nothing}${words}`);
  // prettier-ignore
  return html`${field ? html`<p class="note">${note}</p>` : nothing}<pre class="manifest scroller" role="region" aria-label="YAML" tabindex="0">${lines}</pre>`;
}

/** A button that asks the inspector to show a field in the Object tab. */
export function fieldLink(field: string): TemplateResult {
  const show = ({ target }: Event) =>
    target?.dispatchEvent(new CustomEvent("sched-field", { detail: field, bubbles: true }));
  const name = field.replace(/.*\./, "");
  return html`<button
    class="link field"
    aria-label=${say("FieldLink.SeeInYaml", { name })}
    title=${field}
    @click=${show}
  >
    ${say("FieldLink.See", { name })}
  </button>`;
}

/** Which lines of block YAML are the field or inside it. Every item of a list counts. */
function linesOfField(lines: string[], field: string): boolean[] {
  const wanted = field.replace(/\[.*?\]/g, "").split(".");
  let path: { key: string; column: number }[] = [];
  return lines.map((line) => {
    const [, indent = "", key = ""] = /^([ -]*)([^:\n]*)/.exec(line) ?? [];
    path = [...path.filter(({ column }) => column < indent.length), { key, column: indent.length }];
    return field !== "" && wanted.every((name, depth) => path[depth]?.key === name);
  });
}

export const manifestStyles = css`
  .manifest mark {
    display: block;
    min-width: max-content;
    outline: 0;
    background: var(--bad-wash);
    box-shadow: inset 3px 0 var(--bad);
    color: inherit;
    font-weight: 600;
  }
  button.field {
    margin-left: 0.5em;
    font-size: var(--small);
    text-decoration: underline dotted;
  }
  .manifest {
    line-height: 1.55;
  }
`;
