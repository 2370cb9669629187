import { css, html, nothing, type TemplateResult } from "lit";
import { sentencesIn } from "../../base/reason.ts";
import type { ProfileView, Subscription } from "../../engine/protocol.ts";
import { groupBy } from "../../base/group-by.ts";
import { breakable, headings, table } from "../widgets/table.ts";
import { whenOf } from "./wake-ups.ts";
import english from "./sentences.txt";

const say = sentencesIn(english);

/** Which plugin subscribes to which event. The inspected pod's rejectors stand out. */
export function subscriptions(profiles: ProfileView[], rejectors: string[]): TemplateResult[] {
  return profiles.map(({ name, subscriptions }) => {
    const plugins = [...new Set(subscriptions.map(({ plugin }) => plugin))];
    const lit = (plugin: string) => (rejectors.includes(plugin) ? "lit" : "");
    const byResource = [...groupBy(subscriptions, ({ resource }) => resource)];
    const rank = (resource: string) => ["Pod", "Node"].indexOf(resource);
    const rows = byResource
      .sort(([a], [b]) => rank(b) - rank(a))
      .flatMap(([resource, entries]) =>
        [...new Set(entries.flatMap(({ actions }) => actions))].sort().map(
          (action) =>
            html`<tr>
              <th scope="row">
                <span class="muted">${resource.split("/").at(-1)}</span> ${action}
              </th>
              ${plugins.map((plugin) => {
                const own = entries.filter(
                  (e) => e.plugin === plugin && e.actions.includes(action),
                );
                return html`<td class="${lit(plugin)} ${own.length ? "" : "idle"}">
                  <span class="narrow">${plugin}</span> ${sign(own)}
                </td>`;
              })}
            </tr>`,
        ),
      );
    const head = headings(
      say("Column.Event"),
      ...plugins.map((plugin) => html`<span class=${lit(plugin)}>${breakable(plugin)}</span>`),
    );
    return html`<section>
      ${profiles.length > 1 ? html`<h3>${say("Subscriptions.Profile", { name })}</h3>` : nothing}
      <p class="note">
        ${say(rejectors.length ? "Subscriptions.OnlyShaded" : "Subscriptions.OnlyRejectors")}
        ${say("Subscriptions.Key")}
      </p>
      ${table(say("Subscriptions.Of", { name }), head, rows, "wide stacks subscriptions")}
    </section>`;
  });
}

function sign(entries: Subscription[]) {
  const decisive = entries.find(({ hinted }) => !hinted) ?? entries.at(0);
  if (!decisive) return nothing;
  return html`<span class=${decisive.hinted ? "accent" : ""} title=${whenOf(decisive)}>
    ${decisive.hinted ? say("Subscriptions.Hint") : say("Subscriptions.Always")}${decisive.implicit ? "*" : ""}
  </span>`;
}

export const subscriptionStyles = css`
  table.subscriptions {
    font-size: var(--small);
  }
  @container (width > 36em) {
    .subscriptions :is(th, td):not(:first-child) {
      padding: 0.3em 0.4em;
      text-align: center;
    }
    .subscriptions tbody th {
      padding-block: 0.3em;
      font-weight: 400;
    }
  }
  .subscriptions :is(td.lit, th:has(.lit)) {
    background: var(--accent-wash);
  }
`;
