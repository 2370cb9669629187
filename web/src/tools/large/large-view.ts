import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import { bands } from "../workbench/layout.ts";
import { failedExpectations, noticeStyles, warningList } from "../workbench/notices.ts";
import "../../views/widgets/crash-notice.ts";
import { clockText } from "../../views/widgets/format.ts";
import { iconButton } from "../../views/widgets/icons.ts";
import type { Intent } from "../../views/widgets/intent.ts";
import { reveal } from "../../views/widgets/reveal.ts";
import { theme } from "../../views/widgets/theme.ts";
import { countOfNodes, countOfPods, figure } from "../../base/numbers.ts";
import { problemText } from "../../views/widgets/problem.ts";
import type { Summary } from "../../engine/summary.ts";
import { summaryHeading } from "../../model/narration/summary.ts";
import "../summary/summary-view.ts";
import "./heat-map.ts";
import "./large-inspector.ts";
import type { LargeRun } from "../../model/large/large-run.ts";
import { releaseSentence } from "../../model/store/release-words.ts";
import { queueGroups, queueGroupStyles } from "./queue-groups.ts";
import { searchResults } from "./search-results.ts";
import { podsIn } from "./zone-table.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** A large run as a page. Its children are notices, or stand beside the title in the slot `aside`. */
@customElement("sched-large-view")
export class LargeView extends LitElement {
  @property({ attribute: false }) run!: LargeRun;
  @state() private resource = "cpu";
  /** Whether the map shows the inspected pod's verdicts, where it has any. */
  @state() private showsVerdicts = true;

  constructor() {
    super();
    this.addEventListener("sched-intent", (event) => {
      event.stopPropagation();
      this.#perform((event as CustomEvent<Intent>).detail);
    });
  }

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("run")) this.run.onChange = () => this.requestUpdate();
  }

  override updated(): void {
    this.toggleAttribute("data-behind", this.run.isBehind);
  }

  override render() {
    const { source, subject, inspected, overview, warnings, refusal, crash, status, summary } =
      this.run;
    return html` <div class="band">
        <div class="title">
          <div>
            <h1>${source.title ?? "Your cluster"}</h1>
            <p class="muted">
              ${source.description ?? "This is too large to play move by move, so it is shown as a whole."}
              ${sentence(releaseSentence(this.run.release))}
            </p>
          </div>
          <slot name="aside"></slot>
        </div>
        <slot></slot>
        ${problemText(refusal && `The run ends at a step that was refused. ${refusal}`)}
        <sched-crash .crash=${crash}>
          ${sentence(reason(status === "failed" ? "LargeView.NotRestored" : "LargeView.Restored"))}
        </sched-crash>
        ${failedExpectations(this.run.expectations)} ${warningList(warnings)}
      </div>
      <div class="band figure">${this.#cluster()} ${this.#queues()}</div>
      <div class="band panel">
        ${
          subject
            ? html`<sched-large-inspector
                .subject=${subject}
                .inspected=${inspected}
                .nodes=${overview.names}
              ></sched-large-inspector>`
            : html`<p class="muted hint">
                Choose a pod or a node. A pod's last attempt is replayed, with every verdict and
                score.
              </p>`
        }
        ${guard([summary], () => summary && summarySection(summary))}
      </div>
      <section class="band transport" aria-label="Playback">
        ${this.#progress()} ${this.#timeline()}
      </section>`;
  }

  #cluster() {
    const { overview, subject, inspected } = this.run;
    const resources = Object.keys(overview.load);
    const attempt = inspected?.attempt;
    const resource = resources.includes(this.resource) ? this.resource : resources[0];
    const shows = attempt && this.showsVerdicts ? attempt : resource;
    const choice = (label: string, value: unknown, choose: () => void) =>
      html`<button aria-pressed=${value === shows} @click=${choose}>${label}</button>`;
    const placed = podsIn(overview, { first: 0, nodes: overview.names.length });
    return html`<section class="cluster" aria-label="Cluster">
      <div class="top">
        <h2 class="eyebrow">Cluster</h2>
        <p class="muted small">
          ${sentence(reason("LargeView.Size", { nodes: countOfNodes(overview.names.length), pods: countOfPods(placed) }))}
        </p>
        <div class="shows small" role="group" aria-label="Colour by">
          ${attempt && choice("verdicts", attempt, () => (this.showsVerdicts = true))}
          ${resources.map((name) => choice(name, name, () => Object.assign(this, { resource: name, showsVerdicts: false })))}
        </div>
      </div>
      <sched-heat-map
        .overview=${overview}
        .shows=${shows}
        .marked=${subject?.kind === "Node" ? subject.key : inspected?.pod?.node}
      ></sched-heat-map>
    </section>`;
  }

  #queues() {
    const { overview, found } = this.run;
    const search = ({ target }: Event) =>
      this.run.search((target as HTMLInputElement).value.trim().toLowerCase());
    return html`<section class="queues" aria-label="Search and queues">
      <input
        type="search"
        aria-label="Find a pod or node"
        placeholder="Find a pod or node"
        @input=${search}
      />
      ${found ? searchResults(overview, found) : queueGroups(overview)}
    </section>`;
  }

  #progress() {
    const { run } = this;
    const { status, overview, furthest, source } = run;
    const { Active, Backoff } = furthest.queues;
    const decided = furthest.pods - Active.pods - Backoff.pods;
    const state = {
      running: "Scheduling…",
      stopped: "Stopped.",
      done: "Finished.",
      failed: "Stopped.",
    };
    const running = status === "running";
    return html`<div class="progress">
      <p>
        <b role="status">${state[status]}</b>
        ${overview.note ?? (overview.step ? `Step ${overview.step}.` : nothing)}
        <span class="muted">${run.isBehind && !running ? "Replaying…" : nothing}</span>
      </p>
      ${
        running || status === "stopped"
          ? html`<progress
                aria-label="Pods decided"
                max=${Math.max(source.size.pods, furthest.pods, 1)}
                value=${decided}
              ></progress>
              <button @click=${() => (running ? run.stop() : run.resume())}>
                ${running ? "Stop" : "Continue"}
              </button>`
          : nothing
      }
    </div>`;
  }

  #timeline() {
    const { run } = this;
    const { all } = run.overviews;
    const index = run.overviews.indexAt(run.move);
    const time = clockText(run.overview.time);
    const step = (name: "back" | "forward", to: number) =>
      iconButton(name, `Step ${name}`, () => run.seek(all[to].move), !all[to]);
    return html`<div class="timeline">
      ${step("back", all[index].move === run.move ? index - 1 : index)}
      ${step("forward", index + 1)}
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext="Move ${figure(run.move)} of ${figure(run.furthest.move)}, at ${time}"
        max=${all.length - 1}
        .value=${live(String(index))}
        @input=${({ target }: Event) => run.seek(all[(target as HTMLInputElement).valueAsNumber].move)}
      />
      <span title="Simulated time">${time}</span>
    </div>`;
  }

  #perform(intent: Intent): void {
    if (intent.type === "seek") this.run.seek(intent.beat);
    if (intent.type !== "select") return;
    this.run.select(intent.subject);
    this.showsVerdicts = true;
    void this.updateComplete.then(() =>
      reveal(this.renderRoot.querySelector("sched-large-inspector")),
    );
  }

  static override styles = [
    theme,
    noticeStyles,
    bands,
    queueGroupStyles,
    css`
      :host {
        display: flex;
        flex: 1;
        flex-direction: column;
      }
      h1 {
        font-size: 1.36em;
        letter-spacing: -0.01em;
      }
      .title {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.6em 2.5em;
        overflow-wrap: anywhere;
      }
      .title > div {
        flex: 1 1 24em;
      }
      .band.figure {
        gap: 1em 2.2em;
        padding: 0.7em var(--page-margin);
      }
      .top,
      .shows,
      .progress,
      .timeline {
        display: flex;
        align-items: center;
      }
      .top {
        flex-wrap: wrap;
        gap: 0.3em 1em;
        margin-bottom: 0.45em;
      }
      .shows {
        flex-wrap: wrap;
        gap: 0.3em;
        margin-left: auto;
        overflow-wrap: anywhere;
      }
      .shows [aria-pressed="true"] {
        border-color: var(--accent);
        background: var(--accent-wash);
        color: var(--accent);
      }
      .queues {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        align-content: start;
        gap: 0.5em;
      }
      .hint {
        padding-block: 1em;
      }
      sched-large-inspector {
        min-height: 24em;
      }
      .summary {
        padding-block: 1em;
        border-top: 1px solid var(--rule);
      }
      .summary h2 {
        margin-bottom: 0.6em;
      }
      .transport {
        gap: 0.1em;
      }
      .progress {
        gap: 0.8em;
        min-height: 2.15em;
      }
      .progress p {
        flex: 1;
        overflow-wrap: anywhere;
      }
      .progress b {
        font-weight: 600;
      }
      .progress button {
        min-width: 6em;
      }
      progress {
        width: min(16em, 22vw);
        accent-color: var(--accent);
      }
      .timeline input {
        flex: 1;
        min-width: 0;
        height: 24px;
        margin: 0 1em 0 0.6em;
        accent-color: var(--accent);
      }
      @media (min-width: 56em) {
        .band.figure {
          grid-template-columns: minmax(0, 1fr) 23em;
        }
      }
    `,
  ];
}

function summarySection(summary: Summary) {
  return html`<section class="summary" aria-labelledby="summary">
    <h2 id="summary">${sentence(summaryHeading(summary))}</h2>
    <sched-summary .digest=${{ summary, steps: [] }}></sched-summary>
  </section>`;
}
