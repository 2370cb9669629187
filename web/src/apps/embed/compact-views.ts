// The playground's stage and timeline, drawn closer, to fit a column of prose.
import { css, type PropertyValues } from "lit";
import { customElement } from "lit/decorators.js";
import { Stage } from "../../views/stage/stage.ts";
import { Timeline } from "../../views/playback/timeline.ts";

/** A figure must add nothing to the outline and the landmarks of the page that it is in. */
export function leaveOutline(root: ParentNode): void {
  for (const section of root.querySelectorAll("section")) section.role = "group";
  for (const heading of root.querySelectorAll("h1, h2, h3")) heading.role = "none";
}

@customElement("sched-compact-stage")
export class CompactStage extends Stage {
  override updated(changed: PropertyValues<this>): void {
    super.updated(changed);
    leaveOutline(this.renderRoot);
  }

  static override styles = [
    ...Stage.styles,
    css`
      .stage {
        grid-template-columns: minmax(0, 1fr);
        gap: 0.5em 2.2em;
        padding: 0 1em 1.3em 0;
      }
      .heading {
        min-height: 1.8em;
        margin-bottom: 0.2em;
      }
      .loop .box {
        min-height: 4.6em;
        padding-block: 0.4em;
      }
      .returns {
        padding-block: 0.15em;
      }
      .unschedulable {
        min-height: 6em;
        padding-block: 0.4em 0.55em;
      }
      .cards {
        grid-template-columns: repeat(auto-fit, minmax(min(100%, 10.2em), 1fr));
        gap: 1.3em 0.6em;
      }
      .cell:only-child {
        max-width: 18em;
      }
      .cards.zoned {
        row-gap: 0.8em;
      }
      .zone {
        margin-bottom: 0;
      }
      .node {
        gap: 0.3em;
        padding: 0.25em 0.6em 0.9em;
      }
      .title {
        flex-wrap: wrap;
        gap: 0 0.4em;
      }
      .meters {
        grid-template-columns: auto minmax(1.5em, 1fr) auto;
        gap: 0 0.5em;
      }
      .residents {
        min-height: 24px;
      }
      .verdict {
        max-width: 104%;
        overflow: hidden;
        text-overflow: ellipsis;
      }
      @container (max-width: 26em) {
        .loop h3 {
          column-gap: 0.3em;
          font-size: var(--small);
        }
        .cards {
          grid-template-columns: repeat(auto-fit, minmax(min(100%, 9em), 1fr));
          column-gap: 0.4em;
        }
        .node {
          padding-inline: 0.45em;
        }
        .meters {
          column-gap: 0.3em;
          font-size: 0.8em;
        }
      }
      :host([no-queue]) :is(.queue, .wires) {
        display: none;
      }
      @container (min-width: 48.5em) {
        :host(:not([no-queue])) .stage {
          grid-template-columns: clamp(24em, 43%, 34em) minmax(0, 1fr);
        }
        .queue {
          min-height: 19.5em;
        }
      }
    `,
  ];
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
