import { css, type PropertyValues } from "lit";
import { customElement } from "lit/decorators.js";
import { LessonElement } from "../../tools/lesson/lesson-element.ts";
import { LessonFile } from "../../model/lessons/lesson-file.ts";
import { leaveOutline } from "./compact-views.ts";
import { FigureTransport } from "./figure-transport.ts";
import type { Live, Start } from "./live.ts";
import { findManualBeside } from "./places.ts";
import { goToStep, reportOf } from "./story.ts";

/** A lesson in a frame within a page, where nothing may stick to the window's edges. */
@customElement("sched-framed-lesson")
class FramedLesson extends LessonElement {
  #settle = () => {};
  /** Resolves once its first part is drawn, or it says why not. */
  readonly opened = new Promise<void>((resolve) => (this.#settle = resolve));

  override updated(changed: PropertyValues<this>): void {
    super.updated(changed);
    leaveOutline(this.renderRoot);
    if (this.problem || this.renderRoot.querySelector("sched-stage")) this.#settle();
  }

  static override styles = [
    ...LessonElement.styles,
    css`
      :host {
        --page-margin: 1em;
        overflow: clip;
        border-radius: inherit;
        isolation: isolate;
      }
      .words,
      .transport {
        position: static;
        max-height: none;
      }
    `,
  ];
}

/** Throws `InputError`. Methods act on the scenario of the part that the reader is in. */
export function startLesson(text: string, start: Start): Live {
  const { sources, settings, signal } = start;
  const source = new LessonFile(text, sources.main.name).text;
  const engine = new FigureTransport();
  const element = Object.assign(new FramedLesson(engine), { source, release: settings.release });
  const { store, player } = element.session;
  signal.addEventListener("abort", () => engine.close());
  findManualBeside(settings.playground);
  return {
    element,
    get scenario() {
      return store.state.viewModel && store.scenario;
    },
    configure() {},
    drawn: () => (element.isConnected ? element.opened : Promise.resolve()),
    async runToEnd() {
      await goToStep(element.session, "end");
      return reportOf(store);
    },
    goTo: (step) => goToStep(element.session, step),
    play: () => player.play(),
    pause: () => player.pause(),
  };
}
