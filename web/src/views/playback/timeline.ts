import { css, html, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { sentencesIn } from "../../base/reason.ts";
import { duration } from "../../model/narration/phrases.ts";
import type { ViewModel } from "../../model/store/view-model.ts";
import { nextTimer, STRIDES, type Stride } from "../../model/store/player.ts";
import type { Run } from "../../model/store/run.ts";
import { asInPicture } from "../picture/names.ts";
import { actorBadge, actorStyles } from "../widgets/actor.ts";
import { caption, toldAtRest } from "../../model/narration/caption.ts";
import { clockText } from "../widgets/format.ts";
import { icon, iconButton } from "../widgets/icons.ts";
import { intend, send, type Intent } from "../widgets/intent.ts";
import { markOfBeat, MARKS, markStyles, type Mark } from "../widgets/marks.ts";
import { measure } from "../widgets/measure.ts";
import { theme } from "../widgets/theme.ts";
import { Translated } from "../widgets/translated.ts";
import english from "./sentences.txt";

const say = sentencesIn(english);

const SPEEDS = [0.5, 1, 2, 4, 16];
const MOST_MARKS = 60;

/** The narration, the timeline and the controls of playback. */
@customElement("sched-timeline")
export class Timeline extends Translated {
  @property({ attribute: false }) viewModel!: ViewModel;
  /** Where the reader has put the thumb; `viewModel` follows. */
  @property({ attribute: false }) beat = 0;
  @property({ attribute: false }) clock = 0;
  @property({ attribute: false }) playing = false;
  @property({ attribute: false }) speed = 1;
  @property({ attribute: false }) stride: Stride = "move";
  @property({ attribute: false }) branches: string[] = [];
  @property({ attribute: false }) branch = 0;

  override render() {
    const { run, now, view, scene, turn } = this.viewModel;
    const { beat, playing, stride } = this;
    const [atStart, atEnd] = [beat === 0, beat >= run.lastBeat && turn === undefined];
    const timer = nextTimer(view, this.clock);
    const timerLabel =
      timer === undefined
        ? say("Playback.Timer")
        : say("Playback.TimerIn", { time: duration(timer - this.clock) });
    const playLabel = say(playing ? "Playback.Pause" : atEnd ? "Playback.Replay" : "Playback.Play");
    return html`<section aria-label=${say("Playback.Title")}>
      <div class="telling">
        <p class="caption" role="status" aria-live=${playing && this.speed > 2 ? "off" : "polite"}>
          ${toldAtRest(this.viewModel) ? nothing : actorBadge(now.lead)}${withWholeNames(asInPicture(caption(this.viewModel), scene))}
        </p>
        <slot name="controls"></slot>
      </div>
      <div class="controls">
        <div class="group">
          ${iconButton("start", say("Playback.Start"), intend({ type: "seek", beat: 0 }), atStart)}
          ${iconButton("back", say("Playback.Back"), intend({ type: "step", direction: -1 }), atStart)}
          <button
            class="primary square"
            aria-label=${playLabel}
            title=${playLabel}
            @click=${intend({ type: playing ? "pause" : "play" })}
          >
            ${icon(playing ? "pause" : "play")}
          </button>
          ${iconButton("forward", say("Playback.Forward"), intend({ type: "step", direction: 1 }), atEnd)}
          ${iconButton("end", say("Playback.End"), intend({ type: "seek", beat: run.lastBeat }), atEnd)}
          ${iconButton("timer", timerLabel, intend({ type: "skipToTimer" }), timer === undefined)}
        </div>
        <div class="track" ${measure("at", beat / (run.lastBeat || 1))}>
          <div class="marks" aria-hidden="true">${guard([run], () => marks(run))}</div>
          <input
            type="range"
            aria-label=${say("Playback.Timeline")}
            aria-valuetext=${say("Playback.Position", { move: beat + 1, moves: run.beats.length, time: clockText(now.time) })}
            max=${run.lastBeat}
            .value=${live(String(beat))}
            @input=${this.#on((value) => ({ type: "seek", beat: Number(value) }))}
          />
        </div>
        <span class="clock" title=${say("Playback.Clock")}>${clockText(this.clock)}</span>
        <div class="group settings small">
          ${this.#choice(
            "Step by",
            STRIDES,
            stride,
            (unit) => `by ${unit}`,
            (value) => ({ type: "configure", stride: value as Stride }),
          )}
          ${this.#choice(
            "Speed",
            SPEEDS,
            this.speed,
            (speed) => `${speed}×`,
            (value) => ({ type: "configure", speed: Number(value) }),
          )}
          ${
            this.branches.length > 1
              ? this.#choice(
                  "Branch",
                  [...this.branches.keys()],
                  this.branch,
                  (index) => `Branch ${index + 1}: ${this.branches[index]}`,
                  (value) => ({ type: "branch", branch: Number(value) }),
                )
              : nothing
          }
        </div>
      </div>
    </section>`;
  }

  #choice<Value extends string | number>(
    label: string,
    values: readonly Value[],
    chosen: Value,
    text: (value: Value) => string,
    intent: (value: string) => Intent,
  ) {
    return html`<select aria-label=${label} title=${label} @change=${this.#on(intent)}>
      ${values.map(
        (value) =>
          html`<option value=${value} .selected=${live(value === chosen)}>${text(value)}</option>`,
      )}
    </select>`;
  }

  #on(intent: (value: string) => Intent) {
    return ({ target }: Event) => send(this, intent((target as HTMLInputElement).value));
  }

  static override styles = [
    theme,
    markStyles,
    actorStyles,
    css`
      :host {
        container-type: inline-size;
      }
      .telling {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        column-gap: 2em;
      }
      .caption {
        flex: 1 1 20em;
        min-width: 0;
        min-height: 1.45em;
        margin-bottom: 0.35em;
        font-size: 1.07em;
        overflow-wrap: anywhere;
      }
      .name {
        display: inline-block;
      }
      .controls {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.1em 1em;
      }
      .group {
        display: flex;
        align-items: center;
        min-width: 0;
      }
      .primary {
        margin-inline: 0.2em;
        border-radius: 50%;
      }
      .primary .icon {
        fill: currentColor;
      }
      /* Docked, they are always in sight: the page's scroll padding is not meant for them. */
      button,
      select,
      input {
        scroll-margin-bottom: -11rem;
      }
      .settings {
        gap: 0.4em;
      }
      select {
        min-width: 0;
        max-width: 13em;
      }
      .track {
        position: relative;
        flex: 1 1 8em;
        height: 2.6em;
      }
      .marks {
        position: absolute;
        inset: 0.3em 7px auto;
      }
      .marks .mark {
        position: absolute;
        left: calc(var(--at) * 100% - 0.31em);
      }
      .track::before {
        content: "";
        position: absolute;
        inset: auto 7px calc(12px - 1.5px);
        height: 3px;
        border-radius: 2px;
        background: linear-gradient(to right, var(--accent) calc(var(--at) * 100%), var(--edge) 0);
        forced-color-adjust: none;
      }
      input {
        position: absolute;
        inset: 0;
        width: 100%;
        height: 100%;
        margin: 0;
        padding-top: calc(2.6em - 24px);
        border-radius: 6px;
        appearance: none;
        background: none;
        cursor: pointer;
      }
      input::-webkit-slider-thumb {
        width: 14px;
        height: 14px;
        border-radius: 50%;
        appearance: none;
        background: var(--accent);
      }
      input::-moz-range-thumb {
        width: 14px;
        height: 14px;
        border: 0;
        border-radius: 50%;
        background: var(--accent);
      }
      @container (max-width: 44em) {
        .caption {
          min-height: 2.9em;
          margin: 0;
          font-size: 0.93em;
        }
        .controls {
          column-gap: 0.5em;
        }
        .track {
          order: -1;
          flex-basis: 65%;
          font-size: 0.86em;
        }
        .clock {
          order: -1;
          align-self: flex-end;
        }
        .settings {
          flex: 1;
          justify-content: flex-end;
        }
        /* With a choice of branch too, they need a row of their own. */
        .settings:has(select:nth-of-type(3)) {
          flex-basis: 100%;
        }
        /* The timeline's ends do the same. */
        button:has(.start, .end) {
          display: none;
        }
      }
    `,
  ];
}

/** A line would otherwise break at the hyphen of `node-a`. */
function withWholeNames(text: string) {
  return text
    .split(/(?<![!-~])([!-~]+-[!-~]+)/)
    .map((part, index) => (index % 2 ? html`<span class="name">${part}</span>` : part));
}

/** Where beats are too many for a mark each, the most telling one stands for its neighbours. */
function marks({ beats, lastBeat }: Run) {
  const slots = Math.min(lastBeat, MOST_MARKS) || 1;
  const chosen = new Map<number, Mark>();
  for (const [index, beat] of beats.entries()) {
    if (beat.trial) continue;
    const [mark, slot] = [markOfBeat(beat), Math.round((index / (lastBeat || 1)) * slots)];
    const rival = chosen.get(slot);
    if (mark && (!rival || MARKS.indexOf(mark) < MARKS.indexOf(rival))) chosen.set(slot, mark);
  }
  return [...chosen].map(
    ([slot, mark]) => html`<span class="mark ${mark}" ${measure("at", slot / slots)}></span>`,
  );
}
