import { css, html, nothing, type TemplateResult } from "lit";
import type { LargeOverview, PodGroup } from "../../engine/large-protocol.ts";
import type { QueueName } from "../../engine/trace.ts";
import { podName } from "../../model/narration/phrases.ts";
import { splitKey } from "../../model/store/view-model.ts";
import { icon } from "../../views/widgets/icons.ts";
import { intend } from "../../views/widgets/intent.ts";
import { figure } from "../../base/numbers.ts";

/** Those that last come first, so that they hold still while the others come and go. */
const QUEUES: [QueueName, number][] = [
  ["Unschedulable", Infinity],
  ["Gated", Infinity],
  ["Backoff", 4],
  ["Active", 4],
];

/** Each queue's pods, by workload and rejectors. A group's button inspects its first pod. */
export function queueGroups({ queues }: LargeOverview): TemplateResult[] {
  return QUEUES.map(([name, most]) => {
    const { pods, groups } = queues[name];
    const shown = groups.slice(0, most);
    const rest = shown.reduce((left, group) => left - group.pods, pods);
    return html`<div class="queue" role="group" aria-label=${name}>
      <h3>${name} <span class="muted">${figure(pods)}</span></h3>
      <ul class="rows small">
        ${shown.map(row)}
        ${rest > 0 ? html`<li class="muted">in other groups <span>${figure(rest)}</span></li>` : nothing}
      </ul>
    </div>`;
  });
}

function row({ pods, first, workload, rejectedBy = [] }: PodGroup): TemplateResult {
  const [kind, name] = workload?.split("/") ?? [];
  const label = name
    ? podName(`${splitKey(first).namespace}/${name}`)
    : podName(first) + (pods > 1 ? " and others" : "");
  return html`<li>
    <button
      class="link"
      title=${kind ?? "Pods with no controller"}
      @click=${intend({ type: "select", subject: { kind: "Pod", key: first } })}
    >
      ${label}
    </button>
    <span>${figure(pods)}</span>
    ${
      rejectedBy.length
        ? html`<p class="muted">
            <span class="bad">${icon("cross")}<span class="unseen">rejected by</span></span>
            ${rejectedBy.join(", ")}
          </p>`
        : nothing
    }
  </li>`;
}

export const queueGroupStyles = css`
  .queue {
    padding: 0.45em 0.7em;
    border: 1px solid var(--rule);
    border-radius: 6px;
    background: var(--paper);
  }
  .queue h3 {
    display: flex;
    justify-content: space-between;
  }
  .queue h3 span {
    font-weight: 400;
  }
  .rows {
    position: relative;
    max-height: 19em;
    overflow-y: auto;
  }
  .rows li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    column-gap: 0.8em;
    overflow-wrap: anywhere;
  }
  .rows .link {
    justify-self: start;
    outline-offset: -2px;
  }
  .rows p {
    grid-column: 1 / -1;
    margin: -0.15em 0 0.25em;
  }
`;
