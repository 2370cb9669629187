import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { fixesToTell } from "../../model/diagnosis/outline.ts";
import { customElement, property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import { wakeConditions } from "../../model/diagnosis/outline.ts";
import { hasPicture } from "../../model/diagnosis/scene.ts";
import { SURROUNDINGS } from "../../model/diagnosis/surroundings.ts";
import { TRIAGE } from "../../model/diagnosis/triage.ts";
import type { LongFix, PodDiagnosis, Retries } from "../../engine/diagnosis.ts";
import type { PodKey } from "../../engine/trace.ts";
import { capitalised, podName } from "../../model/narration/phrases.ts";
import type { Scene } from "../../model/store/scene.ts";
import "../../views/stage/picture-element.ts";
import { pictureFrame } from "../../views/stage/frame.ts";
import { icon } from "../../views/widgets/icons.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import {
  blockerList,
  blockerStyles,
  fieldsAtFault,
  fragmentationNote,
  nodeGroups,
} from "./blockers.ts";
import type { Case } from "./case.ts";
import { type FixAction, fixList, fixStyles } from "./fixes.ts";
import "./hand-over.ts";
import { gapList, partStyles } from "./parts.ts";
import { noteList, surroundingsStyles } from "./surroundings.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

const TONE_CLASSES = { good: "good", bad: "bad", notable: "warn", faint: "muted" };

/** Why one pod waits, and what to do about it. The Why Pending page and the playground both show it. */
@customElement("sched-diagnosis")
export class DiagnosisView extends LitElement {
  /** It has diagnosed `pod`. */
  @property({ attribute: false }) case!: Case;
  @property({ attribute: false }) pod!: PodKey;
  /** Left out where the page has the picture already. */
  @property({ attribute: false }) scene?: Scene;
  /** The button under each fix. */
  @property({ attribute: false }) fixAction!: FixAction;
  @state() private problem = "";
  @state() private busy = false;
  /** The pod whose blockers are unfolded. A fuller diagnosis draws its article anew. */
  #opened?: PodKey;

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("pod")) this.problem = "";
  }

  override render() {
    const diagnosis = this.case.diagnosed.get(this.pod);
    return diagnosis ? keyed(diagnosis, this.#article(diagnosis)) : nothing;
  }

  #article(diagnosis: PodDiagnosis) {
    const { status, summary, owner, retries, gaps, message, reported, disagreement } = diagnosis;
    const blockers = !hasPicture(diagnosis) && allBlockers(diagnosis);
    const { label, tone } = TRIAGE[status];
    const advice = html`<p class="muted small">
      Run it, and paste or drop the output on this page.
    </p>`;
    const missing = gaps.length
      ? section("What could not be judged", [gapList(gaps), advice])
      : nothing;
    return html`<article aria-busy=${this.busy}>
      <div class="stack">
        <div class="row">
          <h2>${podName(this.pod)}</h2>
          <span class="status small ${TONE_CLASSES[tone]}">${capitalised(sentence(label))}</span>
          ${owner ? html`<span class="muted small">of ${owner.kind} ${owner.name}</span>` : nothing}
        </div>
        <p class="answer">${summary}</p>
        ${this.scene ? html`<div class="picture"><sched-picture unfolds .scene=${this.scene}></sched-picture></div>` : nothing}
        ${disagreement ? messages(diagnosis) : nothing}
        ${hasPicture(diagnosis) ? this.#foldedBlockers(diagnosis) : nothing}
        ${diagnosis.abridged ? this.#abridgement() : nothing}
      </div>
      ${status === "unjudged" ? missing : nothing}
      ${diagnosis.notes.length ? section(sentence(SURROUNDINGS.notes), noteList(diagnosis.notes)) : nothing}
      ${this.#fixes(diagnosis)}
      ${blockers ? section(html`What blocks it <span class="muted small">nearest miss first</span>`, blockers) : nothing}
      ${(message || reported) && !disagreement ? section("The message", messages(diagnosis)) : nothing}
      ${status === "unjudged" ? nothing : missing}
      ${retries ? section("Will it be retried?", retryText(retries, this.case.overview.basis === "objects")) : nothing}
      ${section(
        "Hand it over",
        html`<sched-hand-over .case=${this.case} .pod=${this.pod}></sched-hand-over>
          <p class="muted small">
            Markdown and JSON have the real names. The scenario has others, and was run to check
            that it still shows the problem.
          </p>`,
      )}
    </article>`;
  }

  #foldedBlockers(diagnosis: PodDiagnosis) {
    const blockers = allBlockers(diagnosis);
    if (!blockers) return nothing;
    const note = ({ target }: Event) =>
      (this.#opened = (target as HTMLDetailsElement).open ? this.pod : undefined);
    return html`<details class="blockers" ?open=${this.#opened === this.pod} @toggle=${note}>
      <summary>${sentence(reason("DiagnosisPage.AllBlockers"))}</summary>
      <div class="stack">
        <h3>Nearest miss first</h3>
        ${blockers}
      </div>
    </details>`;
  }

  #abridgement() {
    const everything = () => this.#attempt(() => this.case.diagnose(this.pod, true));
    return html`<p class="muted small">
      ${sentence(reason("DiagnosisPage.Abridged"))}
      <button class="link" @click=${everything}>${this.busy ? "Working…" : "Look at all"}</button>
    </p>`;
  }

  #fixes(diagnosis: PodDiagnosis) {
    const { status } = diagnosis;
    const all = fixesToTell(diagnosis);
    const best = all.find(({ guard }) => !guard);
    if (all.length === 0 && status !== "unschedulable") return nothing;
    const choose = (fix: LongFix) =>
      void this.#attempt(async () => this.fixAction.run(await this.case.withSteps(fix)));
    const instead = all.length
      ? sentence(reason("DiagnosisPage.OnlyLastResorts"))
      : sentence(reason("DiagnosisPage.NoFix"));
    return section(
      html`Fixes <span class="muted small">least disturbing first</span>`,
      html`${problemText(this.problem)} ${best ? nothing : html`<p class="caution">${instead}</p>`}
      ${fixList(all, best, this.fixAction, choose)}`,
    );
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    if (this.busy) return;
    Object.assign(this, { busy: true, problem: "" });
    await work().catch(({ message }: Error) => (this.problem = message));
    this.busy = false;
  }

  static override styles = [
    theme,
    pictureFrame,
    partStyles,
    blockerStyles,
    fixStyles,
    surroundingsStyles,
    css`
      :host {
        container-type: inline-size;
      }
      article,
      .columns {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 1.8em 2.5em;
      }
      [aria-busy="true"] {
        cursor: progress;
      }
      .blockers > div {
        margin-top: 0.6em;
      }
      h3 span {
        margin-left: 0.5em;
        font-weight: 400;
      }
      .check {
        color: var(--good);
      }
      .dash {
        color: var(--muted);
      }
      @container (min-width: 52em) {
        .columns:has(> :nth-child(2)) {
          grid-template-columns: repeat(2, minmax(0, 1fr));
        }
      }
    `,
  ];
}

function section(title: unknown, body: unknown) {
  return html`<section class="stack">
    <h3>${title}</h3>
    ${body}
  </section>`;
}

function allBlockers({ podBlockers, groups, fragmentation }: PodDiagnosis) {
  if (podBlockers.length + groups.length === 0) return undefined;
  return html`${podBlockers.length ? [blockerList(podBlockers), fieldsAtFault(podBlockers)] : nothing}
  ${fragmentation.map(fragmentationNote)} ${nodeGroups(groups)}`;
}

function messages({ message, reported, disagreement }: PodDiagnosis) {
  const quoted = (label: unknown, text: string) =>
    html`<div class="message">
      <p class="muted small">${label}</p>
      <samp>${text}</samp>
    </div>`;
  const agreed =
    reported === message
      ? html` ${icon("check")} ${sentence(reason("DiagnosisPage.ClusterAgrees"))}`
      : "";
  return html`${message ? quoted(html`${sentence(reason("DiagnosisPage.WorkedOut"))}${agreed}`, message) : nothing}
  ${reported && !agreed ? quoted(sentence(reason("DiagnosisPage.Reported")), reported) : nothing}
  ${disagreement ? html`<p class="caution"><strong>${sentence(reason("DiagnosisPage.Disagreement"))}</strong> ${disagreement}</p>` : nothing}`;
}

function retryText({ wakes, ignores, unheard, flush }: Retries, isDump: boolean) {
  const events = (title: string, mark: "check" | "dash", items: unknown[]) =>
    items.length
      ? html`<div class="stack tight">
          <h4>${title}</h4>
          <ul>
            ${items.map((item) => html`<li class="marked">${icon(mark)}<span>${item}</span></li>`)}
          </ul>
        </div>`
      : nothing;
  const waking = [...new Set(wakes.map(({ event }) => capitalised(event)))];
  const conditions = wakeConditions(wakes);
  return html`<div class="columns">
      ${events("It can wake when", "check", waking)}
      ${events("It is not woken when", "dash", ignores.map(capitalised))}
    </div>
    ${
      conditions.length
        ? html`<details>
            <summary>On what conditions</summary>
            <ul>
              ${conditions.map((condition) => html`<li>${sentence(condition)}</li>`)}
            </ul>
          </details>`
        : nothing
    }
    ${
      unheard.length
        ? html`<p class="caution">
            ${sentence(reason("DiagnosisPage.Unheard", { plugins: unheard }))}
          </p>`
        : nothing
    }
    <p class="muted">
      ${flush ? sentence(reason("DiagnosisPage.FlushRetries")) : sentence(reason("DiagnosisPage.NoTimer"))}
      ${flush && isDump ? sentence(reason("DiagnosisPage.NoCountdown")) : ""}
    </p>`;
}
