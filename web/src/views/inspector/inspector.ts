import { html, nothing, type PropertyValues } from "lit";
import { customElement, property } from "lit/decorators.js";
import { sentence } from "../../base/reason.ts";
import type { PodView } from "../../engine/protocol.ts";
import type { Inspected, ViewModel } from "../../model/store/view-model.ts";
import { attemptSoFar } from "../../model/store/plugin-turns.ts";
import { lastAttempt, podHistory } from "../../model/store/pod-history.ts";
import { actorStyles } from "../widgets/actor.ts";
import { answerStyles } from "../widgets/answer.ts";
import { icon, iconButton } from "../widgets/icons.ts";
import { intend, openMenu } from "../widgets/intent.ts";
import { markStyles } from "../widgets/marks.ts";
import { decision, whyUntried } from "./decision.ts";
import { log, logStyles } from "./log.ts";
import { manifestText } from "./manifest.ts";
import { nodeInfo } from "./node-info.ts";
import { ABSENT, Panel, subjectHeading, type Tab } from "./panel.ts";
import { subscriptions, subscriptionStyles } from "./subscriptions.ts";
import { wakeUps } from "./wake-ups.ts";

/** The panel below the stage: tabs about one pod or node, and then tabs about the whole run. */
@customElement("sched-inspector")
export class Inspector extends Panel {
  @property({ attribute: false }) viewModel!: ViewModel;
  @property({ type: Boolean }) editable = false;
  /** The host's own tabs, after the built-in ones. */
  @property({ attribute: false }) tools: Tab[] = [];
  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("viewModel")) return;
    const [before, now] = [changed.get("viewModel")?.inspected, this.viewModel.inspected];
    const same = before?.subject.key === now?.subject.key;
    if (!same) Object.assign(this, { page: 0, field: "" });
    const justPinned = now?.pinned && !(same && before?.pinned);
    if (justPinned && this.#runTabs().some(({ label }) => label === this.tab)) this.tab = "";
  }

  override render() {
    const { inspected } = this.viewModel;
    const own = inspected ? this.#subjectTabs(inspected) : [];
    return this.tabbed(inspected && this.#subject(inspected), own, this.#runTabs());
  }

  #subject({ subject, pinned, manifest }: Inspected) {
    return html`<div class="subject">
      ${subjectHeading(subject)}
      ${
        this.editable && manifest
          ? html`<button
              class="plain square"
              aria-label="Actions for the inspected ${subject.kind.toLowerCase()}"
              title="Actions"
              aria-haspopup="menu"
              @click=${openMenu(subject)}
            >
              ${icon("more")}
            </button>`
          : nothing
      }
      ${
        pinned
          ? iconButton("cross", "Unpin, and follow the story", intend({ type: "select" }))
          : nothing
      }
    </div>`;
  }

  #subjectTabs({ subject, manifest, pod: detail, nodeInfo: info }: Inspected): Tab[] {
    const { run, beat, view, now, turn } = this.viewModel;
    const yaml = {
      label: "YAML",
      render: () => (manifest ? manifestText(manifest, this.field) : ABSENT),
    };
    if (subject.kind === "Node") {
      const render = () => (info ? nodeInfo(info, this.paging) : ABSENT);
      return [{ label: "NodeInfo", render }, yaml];
    }
    const pod = this.#pod;
    const history = () => podHistory(run, subject.key, beat);
    const decided = () => {
      const attempt = lastAttempt(history(), subject.key);
      if (!attempt) return pod ? html`<p class="muted">${sentence(whyUntried(pod))}</p>` : ABSENT;
      const nodes = view.nodes.map(({ name }) => name);
      return decision(
        attemptSoFar(attempt, attempt === now.lead ? turn : undefined),
        nodes,
        this.paging,
      );
    };
    return [
      { label: "Decision", render: decided },
      {
        label: "Wake-ups",
        render: () => (pod && detail ? wakeUps(pod, detail, history()) : ABSENT),
      },
      { label: "History", render: () => log(history(), this.paging) },
      yaml,
    ];
  }

  #runTabs(): Tab[] {
    const { run, beat } = this.viewModel;
    const story = () =>
      run.beats.slice(0, beat + 1).map(({ lead }, i) => ({ beat: i, record: lead }));
    return [
      { label: "Log", render: () => log(story(), this.paging) },
      {
        label: "Subscriptions",
        render: () => subscriptions(run.profiles, this.#pod?.rejectedBy ?? []),
      },
      ...this.tools,
    ];
  }

  get #pod(): PodView | undefined {
    return this.viewModel.view.pods.find(
      ({ key }) => key === this.viewModel.inspected?.subject.key,
    );
  }

  static override styles = [
    Panel.styles,
    answerStyles,
    logStyles,
    markStyles,
    actorStyles,
    subscriptionStyles,
  ];
}
