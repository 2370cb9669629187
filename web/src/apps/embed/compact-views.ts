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
      .caption {
        min-height: 2.8em;
        margin: 0;
        font-size: 1.07em;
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
      @container (max-width: 34em) {
        .caption {
          min-height: 4.2em;
          font-size: 1em;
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
