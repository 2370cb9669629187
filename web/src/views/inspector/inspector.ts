import { html, nothing, type PropertyValues } from "lit";
import { customElement, property } from "lit/decorators.js";
import { type Operand, sentence, sentencesIn } from "../../base/reason.ts";
import type { PodDetail, PodView } from "../../engine/protocol.ts";
import type { PodKey } from "../../engine/trace.ts";
import { narrateOutcome, narratePluginTurn } from "../../model/narration/attempts.ts";
import { narrateCycle, narrateTrial } from "../../model/narration/groups.ts";
import { narrate } from "../../model/narration/narrate.ts";
import { lastAttemptOf } from "../../model/store/focus.ts";
import type { Inspected, ViewModel } from "../../model/store/view-model.ts";
import { attemptSoFar, pluginTurns } from "../../model/store/plugin-turns.ts";
import { bindingHitch, type HistoryEntry, podHistory } from "../../model/store/pod-history.ts";
import { asInPicture } from "../picture/names.ts";
import { actorStyles } from "../widgets/actor.ts";
import { answerStyles } from "../widgets/answer.ts";
import { icon, iconButton } from "../widgets/icons.ts";
import { intend, openMenu } from "../widgets/intent.ts";
import { markStyles } from "../widgets/marks.ts";
import { groupCycle } from "./group.ts";
import { log, logStyles } from "./log.ts";
import { manifestText } from "./manifest.ts";
import { nodeInfo } from "./node-info.ts";
import { absent, Panel, subjectHeading, type Tab, type View } from "./panel.ts";
import { pastAttempt, pastAttemptStyles } from "./past-attempt.ts";
import { subscriptions, subscriptionStyles } from "./subscriptions.ts";
import { isAsleep, wakeUps } from "./wake-ups.ts";
import { everyVerdict, verdict, whatDecided, whenTried, whyUntried } from "./why.ts";
import english from "./sentences.txt";

const say = sentencesIn(english);

interface HostView extends View {
  /** The pods in whose Why tab it is offered. Without this, it is under Tools. */
  concerns?: (pod: PodView) => boolean;
}

/** The panel below the stage: tabs about one pod or node, and then the tools. */
@customElement("sched-inspector")
export class Inspector extends Panel {
  @property({ attribute: false }) viewModel!: ViewModel;
  @property({ type: Boolean }) editable = false;
  @property({ attribute: false }) tools: HostView[] = [];

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("viewModel")) return;
    const [before, now] = [changed.get("viewModel")?.inspected, this.viewModel.inspected];
    const same = before?.subject.key === now?.subject.key;
    if (!same) Object.assign(this, { page: 0, field: "" });
    const justPinned = now?.pinned && !(same && before?.pinned);
    const aboutTheRun = [
      say("Inspector.WholeRun"),
      say("Inspector.Tools"),
      ...this.#toolViews().map(({ label }) => label),
    ];
    if (justPinned && aboutTheRun.includes(this.tab)) this.tab = "";
  }

  override render() {
    const { inspected } = this.viewModel;
    return this.tabbed(inspected && this.#subject(inspected), [
      ...(inspected ? this.#tabsOf(inspected) : [this.#history()]),
      { label: say("Inspector.Tools"), views: this.#toolViews() },
    ]);
  }

  #subject({ subject, pinned, manifest }: Inspected) {
    return html`<div class="subject">
      ${subjectHeading(subject, this.#named)}
      ${
        this.editable && manifest
          ? html`<button
              class="plain square"
              aria-label=${say(subject.kind === "Pod" ? "Inspector.PodActions" : "Inspector.NodeActions")}
              title=${say("Inspector.Actions")}
              aria-haspopup="menu"
              @click=${openMenu(subject)}
            >
              ${icon("more")}
            </button>`
          : nothing
      }
      ${pinned ? iconButton("cross", say("Inspector.Unpin"), intend({ type: "select" })) : nothing}
    </div>`;
  }

  #tabsOf({ subject, manifest, pod: detail, nodeInfo: info }: Inspected): Tab[] {
    const yaml = () => (manifest ? manifestText(manifest, this.field) : absent());
    if (subject.kind === "Node") {
      const render = () => (info ? nodeInfo(info, this.paging, this.#named) : absent());
      return [
        {
          label: say("Inspector.Object"),
          render,
          views: [{ label: say("Inspector.WholeObject"), render: yaml }],
        },
        this.#history(),
      ];
    }
    const history = podHistory(this.viewModel.run, subject.key, this.viewModel.beat);
    return [
      this.#why(subject.key, history, detail),
      this.#history({
        label: say("Inspector.ThisPod"),
        render: () => log(history, this.paging, this.#named),
      }),
      { label: say("Inspector.Object"), render: yaml },
    ];
  }

  #why(key: PodKey, history: HistoryEntry[], detail: PodDetail | undefined): Tab {
    const { run, view, scene, beat, now, turn } = this.viewModel;
    const pod = this.#pod;
    const answered = history.filter(({ answer }) => answer);
    const views: View[] = this.tools.filter((tool) => pod && tool.concerns?.(pod));
    if (pod && detail && (isAsleep(pod) || answered.length)) {
      views.unshift({
        label: say("Inspector.WakeUps"),
        render: () => wakeUps(pod, detail, answered),
      });
    }
    const cycle = history.map(({ record }) => record).findLast((one) => one.type === "groupCycle");
    if (cycle)
      views.unshift({
        label: say("Inspector.GroupCycle"),
        render: () => groupCycle(cycle, this.paging),
      });
    const tried = lastAttemptOf(run, key, beat);
    if (now.lead.type === "groupCycle" && now.trial && now.lead.members.includes(key)) {
      const told = narrateTrial(now.lead, now.trial);
      return {
        label: say("Inspector.Why"),
        answer: () => verdict(this.#named(told)),
        render: () => nothing,
      };
    }
    if (!tried) {
      const answer = () => (pod ? verdict(whyUntried(pod)) : absent());
      return { label: say("Inspector.Why"), answer, render: () => nothing, views };
    }
    const underWay = tried.record === now.lead ? turn : undefined;
    const attempt = attemptSoFar(tried.record, underWay);
    const nodes = view.nodes.map(({ name }) => name);
    const told =
      underWay === undefined
        ? narrateOutcome(attempt)
        : narratePluginTurn(pluginTurns(tried.record)[underWay]);
    const isShown = cycle
      ? scene.group?.cycle === cycle
      : scene.focus?.attempt?.cycle === attempt.cycle;
    const isPast = pod?.node && !isShown;
    const hitch = bindingHitch(history, attempt);
    const decided = () => whatDecided(attempt, this.#named);
    return {
      label: say("Inspector.Why"),
      answer: () =>
        verdict(
          this.#named(cycle ? narrateCycle(cycle) : told),
          cycle && `${this.#named(told)} `,
          hitch && `${this.#named(narrate(hitch))} `,
          whenTried(attempt, tried.beat === beat ? undefined : tried.beat),
        ),
      render: () => (isPast ? pastAttempt(run, tried.beat, decided()) : decided()),
      views: [
        {
          label: say("Inspector.EveryVerdict"),
          render: () => everyVerdict(attempt, nodes, this.paging, this.#named),
        },
        ...views,
      ],
    };
  }

  #history(...own: View[]): Tab {
    const { run, beat } = this.viewModel;
    const story = () =>
      run.beats
        .slice(0, beat + 1)
        .flatMap(({ lead, trial }, i) => (trial ? [] : { beat: i, record: lead }));
    const whole = {
      label: say("Inspector.WholeRun"),
      render: () => log(story(), this.paging, this.#named),
    };
    return { label: say("Inspector.History"), views: [...own, whole] };
  }

  #toolViews(): View[] {
    const render = () => subscriptions(this.viewModel.run.profiles, this.#pod?.rejectedBy ?? []);
    return [
      ...this.tools.filter(({ concerns }) => !concerns),
      { label: say("Inspector.Subscriptions"), render },
    ];
  }

  readonly #named = (text: Operand) => asInPicture(sentence(text), this.viewModel.scene);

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
    pastAttemptStyles,
  ];
}
