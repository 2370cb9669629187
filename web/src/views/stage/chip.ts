import { css, html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { PodView } from "../../engine/protocol.ts";
import { podName } from "../../model/narration/phrases.ts";
import type { Subject } from "../../model/store/view-model.ts";
import { folded } from "../widgets/folded.ts";
import { icon } from "../widgets/icons.ts";
import { intend, openMenu } from "../widgets/intent.ts";
import { isPinned, type Scene } from "./scene.ts";

/** A pod, wherever it is. `data-pod` lets the stage move it from its last place. */
export function chip(scene: Scene, pod: PodView): TemplateResult {
  const subject: Subject = { kind: "Pod", key: pod.key };
  const pinned = isPinned(scene, "Pod", pod.key);
  const mark = markOf(pod);
  const [head, tail] = shortName(pod);
  // Voice control needs the label to hold the text that is seen.
  const named = (name: string) => [name, mark].filter(Boolean).join(" ");
  const full = podName(pod.key);
  return html`<button
    class="chip ${scene.hue(pod)} ${mark ? "unsettled" : ""}"
    data-pod=${pod.key}
    data-state=${pod.state}
    title=${full}
    aria-label=${tail.includes("…") ? `${named(head + tail)} (${full})` : named(full)}
    aria-pressed=${pinned}
    @click=${intend({ type: "select", subject: pinned ? undefined : subject })}
    @contextmenu=${scene.editable ? openMenu(subject) : undefined}
  >
    <span class="name"
      ><span class="head ${tail.includes("…") ? "cut" : ""}">${head}</span>${tail}</span
    >
    ${mark ? html`<span class="mark ${pod.victim ? "bad" : "muted"}">${mark}</span>` : nothing}
  </button>`;
}

export function chips(scene: Scene, pods: PodView[], limit: number, draw = chip): unknown {
  const some = (shown: number) =>
    repeat(
      pods.slice(0, shown),
      ({ key }) => key,
      (pod) => draw(scene, pod),
    );
  return folded(pods.length, limit, (shown, more) => html`${some(shown)}${more}`);
}

export function menuButton(scene: Scene, subject: Subject, name: string) {
  if (!scene.editable) return nothing;
  return html`<button
    class="plain square menu"
    aria-label="Actions for ${name}"
    title="Actions"
    aria-haspopup="menu"
    @click=${openMenu(subject)}
  >
    ${icon("more")}
  </button>`;
}

/** Replicas differ only at the end, so that part is never cut off; the template's hash goes first. */
function shortName({ name, labels }: PodView): [head: string, tail: string] {
  const [workload, suffix] = name.split(`-${labels["pod-template-hash"]}-`);
  if (suffix) return [workload, `-…${suffix}`];
  return name.length > 12 ? [name.slice(0, -5), name.slice(-5)] : [name, ""];
}

function markOf({ state, victim, terminating, phase }: PodView): string | undefined {
  if (victim) return "victim";
  if (terminating) return "terminating";
  if (state === "Binding") return "assumed";
  if (state === "Permit") return "at Permit";
  return state === "Finished" ? phase.toLowerCase() : undefined;
}

export const chipStyles = css`
  .chips {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    align-content: flex-start;
    gap: 0.3em;
  }
  .chip {
    position: relative;
    min-width: 0;
    max-width: 100%;
    min-height: max(24px, 2em);
    padding: 0 0.55em 0 0.45em;
    border-color: color-mix(in srgb, var(--hue) 55%, var(--paper));
    border-radius: 5px;
    background: color-mix(in srgb, var(--hue) 12%, var(--paper));
    font-size: var(--small);
    font-weight: 500;
    white-space: nowrap;
  }
  .chip::before {
    content: "";
    width: 0.65em;
    height: 0.65em;
    flex: none;
    border-radius: 2px;
    background: var(--hue);
  }
  button.chip:hover {
    border-color: var(--hue);
  }
  .chip[aria-pressed="true"] {
    box-shadow: 0 0 0 2px var(--accent);
  }
  .chip.unsettled {
    border: 1px dashed var(--hue);
    background: var(--paper);
  }
  .chip .name {
    display: flex;
    min-width: 0;
  }
  .chip .head {
    overflow: hidden;
    text-overflow: ellipsis;
  }
  .chip .head.cut {
    text-overflow: clip;
  }
  .chip .mark {
    font-style: italic;
    font-weight: 400;
  }
  button.menu {
    width: max(24px, 1.8em);
    min-height: max(24px, 1.8em);
  }
  .icon.more {
    stroke-width: 2.2;
  }
`;
