// The playground's timeline, drawn closer, to fit a column of prose.
import { css } from "lit";
import { customElement } from "lit/decorators.js";
import { Timeline } from "../../views/playback/timeline.ts";

/** A figure must add nothing to the outline and the landmarks of the page that it is in. */
export function leaveOutline(root: ParentNode): void {
  for (const section of root.querySelectorAll("section")) section.role = "group";
  for (const heading of root.querySelectorAll("h1, h2, h3")) heading.role = "none";
}

@customElement("sched-compact-timeline")
export class CompactTimeline extends Timeline {
  override firstUpdated(): void {
    leaveOutline(this.renderRoot);
  }

  static override styles = [
    ...Timeline.styles,
    css`
      .telling {
        row-gap: 0.3em;
        margin-bottom: 0.15em;
      }
      /* Two lines, so that little shifts when the sentence changes. */
      .caption {
        min-height: 2.8em;
        margin: 0;
        align-content: center;
        font-size: 1.04em;
      }
      .controls {
        flex-wrap: nowrap;
        align-items: flex-end;
        gap: 0.8em;
      }
      .group {
        flex: none;
        margin: 0 0 -0.15em -0.5em;
      }
      .track,
      .clock {
        order: 0;
      }
      .track {
        flex: 1;
      }
      .clock {
        margin-bottom: 0.4em;
        color: var(--muted);
        font-size: var(--small);
      }
      button,
      input {
        scroll-margin-bottom: 0;
      }
      .settings,
      button:has(.start, .end, .timer) {
        display: none;
      }
      /* Only the button that plays is left, before the caption. */
      :host([still]) section {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.3em 0.6em;
      }
      :host([still]) .telling {
        display: contents;
      }
      :host([still]) .controls {
        order: -1;
      }
      :host([still]) .group {
        margin: 0 0 0 -0.2em;
      }
      :host([still]) ::slotted(*) {
        margin-left: 1em;
      }
      :host([still]) :is(.track, .clock, button:not(.primary)) {
        display: none;
      }
      :host([still]) .primary {
        border-color: var(--rule);
        background: none;
        color: var(--accent);
      }
      @container (max-width: 34em) {
        .caption {
          flex-basis: 12em;
          min-height: 4.2em;
        }
        /* Above the caption, a slider stays under the finger however long that gets. */
        ::slotted(*),
        :host([still]) ::slotted(*) {
          order: -2;
          flex-basis: 100%;
          margin-left: 0;
        }
        .clock {
          display: none;
        }
      }
      @media print {
        .controls {
          display: none;
        }
      }
    `,
  ];
}
