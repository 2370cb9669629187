import { html, nothing, type TemplateResult } from "lit";
import { reasonsIn, sentencesIn } from "../../base/reason.ts";
import type { Amounts, NodeInfoView } from "../../engine/protocol.ts";
import { podName } from "../../model/narration/phrases.ts";
import { quantities, quantity, resourcesIn } from "../widgets/format.ts";
import { intend } from "../widgets/intent.ts";
import { paged } from "../widgets/pager.ts";
import { inFull, type Naming, type Paging } from "./rows.ts";
import { headings, table } from "../widgets/table.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);
const say = sentencesIn(english);

const ROLES = {
  container: "NodeFacts.Container",
  sidecar: "NodeFacts.Sidecar",
  init: "NodeFacts.Init",
  pod: "NodeFacts.PodLevel",
  overhead: "NodeFacts.Overhead",
};

/** What the scheduler's cache holds about a node. */
export function nodeInfo(info: NodeInfoView, paging: Paging, named = inFull): TemplateResult {
  const { allocatable, requested, nonZeroRequested } = info;
  const rows = resourcesIn(allocatable, requested).map((name) => {
    const [whole, part] = [allocatable[name] ?? 0, requested[name] ?? 0];
    const [has, used, free, nonZero] = quantities(name, [
      whole,
      part,
      whole - part,
      nonZeroRequested[name] ?? 0,
    ]);
    return html`<tr>
      <th scope="row">${name}</th>
      <td>${has}</td>
      <td>${used}</td>
      <td class=${part > whole ? "bad" : ""}>${free}</td>
      <td>${name in nonZeroRequested ? nonZero : ""}</td>
    </tr>`;
  });
  const facts = {
    [say("NodeFacts.HostPorts")]: info.hostPorts.map(
      ({ ip, port, protocol }) => `${ip}:${port}/${protocol}`,
    ),
    [say("NodeFacts.Images")]: info.images.map(({ name, size, nodes }) =>
      say("NodeFacts.Image", {
        name,
        mebibytes: Math.round(size / 2 ** 20),
        nodes: reason("Count.Nodes", { count: nodes }),
      }),
    ),
    [say("NodeFacts.Claims")]: Object.entries(info.claimCounts).map(([claim, count]) =>
      say("NodeFacts.Claim", { claim, pods: reason("Count.Pods", { count }) }),
    ),
    [say("NodeFacts.Nominated")]: info.nominated.map(podName).map(named),
    [say("NodeFacts.Generation")]: [info.generation],
  };
  const head = headings(
    say("Column.Resource"),
    say("Column.Allocatable"),
    say("Column.Requested"),
    say("Column.Free"),
    say("Column.NonZero"),
  );
  return html`<div class="columns even">
    <section>
      ${table(say("Column.Resources"), head, rows, "wide figures")}
      <p class="note">${say("NodeFacts.NonZero")}</p>
      <dl class="facts">
        ${Object.entries(facts).map(
          ([name, values]) =>
            html`<dt class="muted">${name}</dt>
              <dd>
                ${values.length ? values.map((value) => html`<div>${value}</div>`) : say("Cell.None")}
              </dd>`,
        )}
      </dl>
    </section>
    <section>${requests(info, paging, named)}</section>
  </div>`;
}

function requests({ pods }: NodeInfoView, { page, turn }: Paging, named: Naming): TemplateResult {
  if (pods.length === 0) return html`<p class="muted">${say("NodeFacts.NoPods")}</p>`;
  const { shown, controls } = paged(pods, 12, page, "pods", turn);
  const names = resourcesIn(...shown.map(({ request }) => request.total)).filter(
    (name) => name !== "pods",
  );
  const cells = (amounts: Amounts) =>
    names.map((name) => html`<td>${amounts[name] ? quantity(name, amounts[name]) : "–"}</td>`);
  const rows = shown.map(
    ({ key, assumed, request: { total, parts } }) =>
      html`<tr>
          <th scope="row">
            <button
              class="link"
              @click=${intend({ type: "select", subject: { kind: "Pod", key } })}
            >
              ${named(podName(key))}
            </button>
            ${assumed ? html`<i class="muted">${say("Cell.Assumed")}</i>` : nothing}
          </th>
          ${cells(total)}
        </tr>
        ${
          parts.length > 1
            ? parts.map(
                ({ role, name = "", requests }) =>
                  html`<tr class="part muted">
                    <td>${say(ROLES[role], { name })}</td>
                    ${cells(requests)}
                  </tr>`,
              )
            : nothing
        }`,
  );
  return html`${table(say("Column.Requests"), headings(say("Column.Pod"), ...names), rows, "wide figures")}
  ${controls}
  ${
    shown.some(({ request }) => request.parts.length > 1)
      ? html`<p class="note">${say("NodeFacts.HowRequestsAdd")}</p>`
      : nothing
  }`;
}
