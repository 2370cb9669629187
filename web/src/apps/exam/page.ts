import { pageUrl } from "#site/places";
import { css, html, LitElement } from "lit";
import { customElement, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { keepSecretKeyIn } from "../../input/privacy/stand-ins.ts";
import { fragmentOf, paperAt } from "../../model/exam/address.ts";
import type { Paper } from "../../model/exam/paper.ts";
import { Sitting } from "../../model/exam/sitting.ts";
import "../../tools/exam/exam-element.ts";
import { confirmed } from "../../views/widgets/confirm.ts";
import { theme } from "../../views/widgets/theme.ts";
import "./start.ts";

/** The form that starts an exam, or the exam that the address names once it has begun. */
@customElement("sched-exam-page")
class ExamPage extends LitElement {
  @state() private sitting: Sitting | undefined;
  @state() private problem = "";

  override connectedCallback(): void {
    super.connectedCallback();
    // So that a value typed after a reload equals the same one in the saved work.
    keepSecretKeyIn(() => localStorage);
    addEventListener("hashchange", () => this.#follow());
    this.#follow();
  }

  override render() {
    const { sitting } = this;
    const view = sitting?.hasBegun
      ? html`<sched-exam .sitting=${sitting}>
          <div class="next">
            <a href=${pageUrl("exam", "#")}>Start another exam</a>
            <button class="link" @click=${() => this.#again(sitting)}>Sit this one again</button>
          </div>
        </sched-exam>`
      : html`<sched-exam-start
          .paper=${sitting?.paper}
          .problem=${this.problem}
          .onStart=${(paper: Paper, minutes: number) => this.#start(paper, minutes)}
        ></sched-exam-start>`;
    return html`<main>${keyed(sitting, view)}</main>`;
  }

  #follow(): void {
    const { hash } = location;
    try {
      Object.assign(this, { sitting: hash ? new Sitting(paperAt(hash)) : undefined, problem: "" });
    } catch (error) {
      Object.assign(this, { sitting: undefined, problem: (error as Error).message });
    }
  }

  /** An exam that has begun before goes on. */
  #start(paper: Paper, minutes: number): void {
    this.sitting = new Sitting(paper);
    if (!this.sitting.hasBegun) this.sitting.begin(minutes);
    if (location.hash !== fragmentOf(paper)) history.pushState(null, "", fragmentOf(paper));
  }

  async #again(sitting: Sitting): Promise<void> {
    const agreed = await confirmed({
      question: "Sit this exam again?",
      consequence: "You get the same tasks. This result and its work will be lost.",
      action: "Discard the result",
    });
    if (!agreed) return;
    sitting.forget();
    this.#follow();
  }

  static override styles = [
    theme,
    css`
      .next {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.3em 1.5em;
      }
    `,
  ];
}

export default function createPage(): HTMLElement {
  return new ExamPage();
}
