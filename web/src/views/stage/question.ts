import { css, html, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { sentence, sentencesIn, speaking } from "../../base/reason.ts";
import { podName } from "../../model/narration/phrases.ts";
import { whyNotThere } from "../../model/narration/why-not-there.ts";
import type { ViewModel } from "../../model/store/view-model.ts";
import { iconButton } from "../widgets/icons.ts";
import { theme } from "../widgets/theme.ts";
import type { Drag } from "./pointing.ts";
import { Translated, translationOf } from "../widgets/translated.ts";
import english from "./sentences.txt";

const say = sentencesIn(english);

const MOST_CHOICES = 1000;

/** "Why is this pod not on that node?", and its answer. It sends `sched-question` to change or close it. */
@customElement("sched-question")
export class Question extends Translated {
  @property({ attribute: false }) viewModel!: ViewModel;
  @property({ attribute: false }) pod = "";
  @property({ attribute: false }) node = "";
  @state() private answer = "";
  #asked = 0;

  constructor() {
    super();
    this.addEventListener("keydown", ({ key }) => key === "Escape" && this.#change());
  }

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("viewModel") && !changed.has("pod") && !changed.has("node")) return;
    const asked = ++this.#asked;
    void whyNotThere(this.viewModel, this.pod, this.node)
      .then(
        (why) => speaking(translationOf(this), () => sentence(why)),
        (error: Error) => error.message,
      )
      .then((answer) => asked === this.#asked && (this.answer = answer));
  }

  override render() {
    const { pods, nodes } = this.viewModel.view;
    const waitingFirst = pods.toSorted((a, b) => Number(!!a.node) - Number(!!b.node));
    const choice = (field: "pod" | "node", code: string, all: string[]) => {
      const onChange = ({ target }: Event) =>
        this.#change({
          pod: this.pod,
          node: this.node,
          [field]: (target as HTMLSelectElement).value,
        });
      const some = all.slice(0, MOST_CHOICES);
      return html`<label>
        ${say(code)}
        <select @change=${onChange}>
          ${(some.includes(this[field]) ? some : [this[field], ...some]).map(
            (key) =>
              html`<option value=${key} .selected=${key === this[field]}>${podName(key)}</option>`,
          )}
        </select>
      </label>`;
    };
    return html`
      ${choice(
        "pod",
        "Stage.AskPod",
        waitingFirst.map(({ key }) => key),
      )}
      ${choice(
        "node",
        "Stage.AskNode",
        nodes.map(({ name }) => name),
      )}
      <p role="status">${this.answer}</p>
      ${iconButton("cross", say("Stage.CloseQuestion"), () => this.#change())}
    `;
  }

  #change(detail?: Drag): void {
    this.dispatchEvent(new CustomEvent("sched-question", { detail }));
  }

  static override styles = [
    theme,
    css`
      :host {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.3em 0.8em;
        padding: 0.4em 0.4em 0.4em 0.8em;
        border: 1px solid var(--accent);
        border-radius: 8px;
        background: var(--paper);
      }
      label {
        max-width: 100%;
        color: var(--muted);
      }
      select {
        max-width: min(14em, 100%);
        color: var(--ink);
        text-overflow: ellipsis;
      }
      p {
        flex: 1 1 16em;
        overflow-wrap: anywhere;
      }
    `,
  ];
}
