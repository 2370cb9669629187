import { html, nothing, type TemplateResult } from "lit";
import { reasonsIn, sentence } from "../../base/reason.ts";
import type { LargeOverview } from "../../engine/large-protocol.ts";
import { podName } from "../../model/narration/phrases.ts";
import type { Subject } from "../../model/store/view-model.ts";
import { intend } from "../../views/widgets/intent.ts";
import { countOfNodes, countOfPods, figure } from "../../base/numbers.ts";
import { MOST_FOUND, type Found } from "../../model/large/large-run.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** The first few nodes and pods whose names contain the text. */
export function searchResults(
  { names, podCounts }: LargeOverview,
  { text, total, pods }: Found,
): TemplateResult {
  const nodes = [...names.keys()].filter((node) => names[node].includes(text));
  const row = (subject: Subject, name: string, fact: string) =>
    html`<li>
      <button class="link" @click=${intend({ type: "select", subject })}>${name}</button>
      <span class="muted">${fact}</span>
    </li>`;
  const group = (label: string, count: number, rows: TemplateResult[]) =>
    count === 0
      ? nothing
      : html`<div class="queue" role="group" aria-label=${label}>
          <h3>${label} <span class="muted">${figure(count)}</span></h3>
          <ul class="rows small">
            ${rows}
          </ul>
        </div>`;
  return html`<p class="muted small" role="status">
      ${sentence(reason("LargeView.Matches", { pods: countOfPods(total), nodes: countOfNodes(nodes.length) }))}
      ${Math.max(total, nodes.length) > MOST_FOUND ? "Type more to narrow them down." : nothing}
    </p>
    ${group(
      "Pods",
      total,
      pods.map(({ key, node, state }) => row({ kind: "Pod", key }, podName(key), node ?? state)),
    )}
    ${group(
      "Nodes",
      nodes.length,
      nodes
        .slice(0, MOST_FOUND)
        .map((node) =>
          row(
            { kind: "Node", key: names[node] },
            names[node],
            sentence(countOfPods(podCounts[node])),
          ),
        ),
    )}`;
}
