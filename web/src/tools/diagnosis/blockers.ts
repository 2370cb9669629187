import { css, html, nothing } from "lit";
import { reasonsIn, sentence } from "../../base/reason.ts";
import { withoutCordonTaint } from "../../model/diagnosis/outline.ts";
import type { Blocker, Fragmentation, NodeGroup } from "../../engine/diagnosis.ts";
import { capitalised } from "../../model/narration/phrases.ts";
import { icon } from "../../views/widgets/icons.ts";
import { countOfNodes } from "../../base/numbers.ts";
import { folded } from "./parts.ts";
import { whyRejected } from "../../model/narration/obstacles.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** Every node, with all that keeps a pod from it. */
export function nodeGroups(found: NodeGroup[]) {
  const groups = found.map((each) => ({
    ...each,
    nodes: each.nodes.map(({ name, blockers }) => ({
      name,
      blockers: withoutCordonTaint(blockers),
    })),
  }));
  const hides = groups.some(({ nodes }) => nodes[0]?.blockers.some((one) => one.beyondFirst));
  return html`${folded(
    groups,
    6,
    "groups",
    (some) =>
      html`<ul class="stack">
        ${some.map(group)}
      </ul>`,
  )}
  ${
    hides
      ? html`<p class="muted small">
          <span class="tag">hidden</span> ${sentence(reason("DiagnosisPage.Hidden"))}
        </p>`
      : nothing
  }`;
}

function group({ title, count, nodes }: NodeGroup) {
  const rows = (some: NodeGroup["nodes"]) =>
    html`<dl>
      ${some.map(
        ({ name, blockers }) =>
          html`<dt>${name}</dt>
            <dd>${blockers.length ? blockerList(blockers) : nothing}</dd>`,
      )}
    </dl>`;
  return html`<li class="group">
    <div class="row">
      <h4>${capitalised(title)}</h4>
      <span class="muted small">${sentence(countOfNodes(count))}</span>
    </div>
    ${folded(nodes, 2, "nodes", rows)} ${fieldsAtFault(nodes[0]?.blockers ?? [])}
  </li>`;
}

export function fieldsAtFault(blockers: Blocker[]) {
  const fields = [...new Set(blockers.flatMap(({ field }) => field ?? []))];
  if (fields.length === 0) return nothing;
  return html`<p class="muted small">In the pod: <code>${fields.join(", ")}</code></p>`;
}

export function blockerList(blockers: Blocker[]) {
  return html`<ul>
    ${blockers.map(
      (blocker) =>
        html`<li class="marked blocker">
          ${icon("cross")}
          <span title="${blocker.plugin}: ${blocker.reasons.join(", ")}">
            ${whyRejected(blocker)}
            ${blocker.beyondFirst ? html`<span class="tag">hidden</span>` : nothing}
          </span>
        </li>`,
    )}
  </ul>`;
}

export function fragmentationNote({ nodes: count, ...amounts }: Fragmentation) {
  const operands = { ...amounts, nodes: countOfNodes(count) };
  return html`<p class="caution">
    <strong>${sentence(reason("DiagnosisPage.Fragmented", operands))}</strong>
    ${sentence(reason("DiagnosisPage.Fragments", operands))}
  </p>`;
}

export const blockerStyles = css`
  .group > .row {
    flex-wrap: nowrap;
    align-items: baseline;
    margin-bottom: 0.2em;
  }
  .group h4 {
    flex: 1;
  }
  .group > .row > span {
    white-space: nowrap;
  }
  .group dl {
    display: grid;
    grid-template-columns: fit-content(38%) minmax(0, 1fr);
    gap: 0.25em 0.8em;
    font-size: 0.93em;
  }
  .group dt {
    min-width: 5em;
    color: var(--muted);
  }
  .group summary {
    font-size: var(--small);
  }
  .blocker .icon {
    color: var(--bad);
  }
  .group > p {
    margin-top: 0.2em;
  }
  .group + .group {
    padding-top: 0.8em;
    border-top: 1px solid var(--rule);
  }
  .tag {
    padding: 0 0.45em;
    border: 1px dashed var(--edge);
    border-radius: 1em;
    color: var(--muted);
    font-size: var(--small);
    white-space: nowrap;
  }
`;
