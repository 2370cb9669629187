import { pageUrl } from "#site/places";
import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { reasonsIn, sentence } from "../../base/reason.ts";
import { isCordoned } from "../../model/diagnosis/outline.ts";
import { TRIAGE } from "../../model/diagnosis/triage.ts";
import type { Fix, Overview, PodDiagnosis } from "../../engine/diagnosis.ts";
import type { Manifest } from "../../engine/scenario.ts";
import type { Finding, OwnerFix } from "../../engine/surroundings.ts";
import type { PodKey } from "../../engine/trace.ts";
import { capitalised, podName } from "../../model/narration/phrases.ts";
import type { Scene } from "../../model/store/scene.ts";
import { paged } from "../../views/widgets/pager.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import { countOfPods, figure } from "../../base/numbers.ts";
import "../../tools/diagnosis/diagnosis-view.ts";
import type { Dump } from "./dump.ts";
import "../../tools/diagnosis/hand-over.ts";
import { post, type Showing } from "../../tools/diagnosis/fix-message.ts";
import { messageList } from "../../tools/diagnosis/message-view.ts";
import { folded, gapList, partStyles } from "../../tools/diagnosis/parts.ts";
import { FIX_FRAGMENT } from "../../tools/diagnosis/tool.ts";
import "../../tools/upgrade/upgrade-view.ts";
import { type FixAction, fixStyles } from "../../tools/diagnosis/fixes.ts";
import { surroundingsStyles } from "../../tools/diagnosis/surroundings.ts";
import { firstFindingTopic, surroundingsTopics } from "./surroundings.ts";
import { SIZING_QUESTIONS } from "../../tools/diagnosis/sizing-view.ts";
import { QUESTIONS } from "./what-if.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);

/** A pod's key has a slash, so it is none of the others. */
type Topic = PodKey;
const CLUSTER = "cluster";
const UPGRADE = "What changes if I upgrade?";
const WATCH = { label: "Watch it in the playground", note: "Opens a new tab. Nothing is stored." };
const PODS_A_PAGE = 12;

/** The Pending pods of a dump, sorted by what ails them, beside the one that is chosen. */
@customElement("sched-findings")
export class Findings extends LitElement {
  @property({ attribute: false }) dump!: Dump;
  /** Rises while the diagnosis goes on. */
  @property({ attribute: false }) diagnosed = 0;
  @state() private topic: Topic = CLUSTER;
  /** Set once the chosen pod's diagnosis is ready to be shown. */
  @state() private ready?: { scene?: Scene };
  @state() private page = 0;
  @state() private search = "";
  @state() private problem = "";

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("dump")) return;
    Object.assign(this, { page: 0, search: "" });
    const stays = this.topic === "upgrade" || this.dump.case.waiting.includes(this.topic);
    void this.#choose(stays ? this.topic : this.#firstTopic());
  }

  #firstTopic(): Topic {
    const { overview, diagnosed } = this.dump.case;
    const pod = this.#triaged()[0]?.[1][0];
    if (!pod) return firstFindingTopic(overview) ?? CLUSTER;
    // Manifests without nodes wait only for nodes, so the question is how many.
    return overview.nodeCount === 0 && diagnosed.get(pod)?.status === "unschedulable"
      ? "least"
      : pod;
  }

  override render() {
    const { waiting, overview } = this.dump.case;
    const pods = this.#triaged().flatMap(([label, keys]) =>
      keys.map((pod) => ({ pod, label, of: keys.length })),
    );
    const { shown, controls } = paged(
      pods,
      PODS_A_PAGE,
      this.page,
      "pods",
      (page) => (this.page = page),
    );
    const open = overview.gaps.length + overview.warnings.length;
    return html`<nav aria-label="Findings">
        <input
          type="search"
          aria-label="Find a pod"
          placeholder="Find a pod"
          ?hidden=${waiting.length <= PODS_A_PAGE}
          .value=${this.search}
          @input=${({ target }: Event) => (this.search = (target as HTMLInputElement).value)}
        />
        ${shown.map(
          ({ pod, label, of }, index) =>
            html`${shown[index - 1]?.label === label ? nothing : html`<p class="eyebrow">${label} · ${of.toLocaleString("en")}</p>`}
            ${this.#entry(pod, podName(pod), gist(this.dump.case.diagnosed.get(pod)))}`,
        )}
        ${this.search && pods.length === 0 ? html`<p class="muted">No Pending pod has that name.</p>` : controls}
        <p class="eyebrow">The whole cluster</p>
        ${surroundingsTopics(overview).map(({ topic, title, gist }) => this.#entry(topic, title, gist))}
        ${this.#entry(CLUSTER, "What was not judged", open ? sentence(reason("WhyPage.Notes", { count: figure(open) })) : "")}
        ${overview.notStarted.count ? this.#entry("notStarted", "Bound, not started", sentence(countOfPods(overview.notStarted.count))) : nothing}
        ${overview.messages ? this.#entry("messages", "What the messages mean") : nothing}
        ${Object.entries(QUESTIONS).map(([topic, { title }]) => this.#entry(topic, title))}
        ${Object.entries(SIZING_QUESTIONS).map(([topic, title]) => this.#entry(topic, title))}
        ${this.#entry("upgrade", UPGRADE)}
        ${waiting.length || firstFindingTopic(overview) ? this.#entry("all", "Hand it all over") : nothing}
      </nav>
      <div id="detail" class="stack" tabindex="-1">
        ${problemText(this.problem)} ${this.#detail()}
      </div>`;
  }

  #triaged(): [label: string, pods: PodKey[]][] {
    const { waiting, diagnosed } = this.dump.case;
    const found = waiting.filter((pod) => pod.includes(this.search.trim().toLowerCase()));
    const having = (status?: string) =>
      found.filter((pod) => diagnosed.get(pod)?.status === status);
    const groups = Object.entries(TRIAGE).map(([status, { label }]): [string, PodKey[]] => [
      capitalised(sentence(label)),
      having(status),
    ]);
    groups.push(["Not diagnosed yet", having(undefined)]);
    return groups.filter(([, pods]) => pods.length > 0);
  }

  #entry(topic: Topic, name: string, note = "") {
    const choose = async () => {
      await this.#choose(topic);
      const detail = this.renderRoot.querySelector<HTMLElement>("#detail");
      const top = detail?.getBoundingClientRect().top ?? 0;
      if (top < 0 || top > innerHeight / 2) detail?.scrollIntoView();
    };
    return html`<button class="plain" aria-current=${topic === this.topic} @click=${choose}>
      <span>${name}</span> ${note ? html`<span class="muted small">${note}</span>` : nothing}
    </button>`;
  }

  async #choose(topic: Topic): Promise<void> {
    Object.assign(this, { topic, problem: "", ready: undefined });
    if (!topic.includes("/")) return;
    const { dump } = this;
    const found = await dump.case
      .diagnose(topic)
      .then(async () => ({ ready: { scene: await dump.case.scene(topic) } }))
      .catch(({ message }: Error) => ({ ready: {}, problem: message }));
    if (topic === this.topic && dump === this.dump) Object.assign(this, found);
  }

  #detail() {
    const { topic, dump } = this;
    if (topic === CLUSTER) return unjudged(dump.case.overview);
    const around = surroundingsTopics(dump.case.overview).find((each) => each.topic === topic);
    if (around)
      return html`<h2>${around.title}</h2>
        ${around.draw((finding) => this.#findingAction(finding))}`;
    if (topic === "notStarted") return notStarted(dump.case.overview);
    if (topic === "messages") return messageList(dump.case.overview.messages ?? []);
    if (topic in QUESTIONS)
      return html`<sched-what-if .dump=${dump} .question=${topic}></sched-what-if>`;
    if (topic in SIZING_QUESTIONS) return this.#sizing(topic as keyof typeof SIZING_QUESTIONS);
    if (topic === "upgrade") {
      return html`<h2>${UPGRADE}</h2>
        <p class="muted">${sentence(reason("WhyPage.UpgradeScope"))}</p>
        <sched-upgrade .subject=${dump}></sched-upgrade>`;
    }
    if (topic === "all") {
      const pods = countOfPods(dump.case.diagnosed.size);
      return html`<h2>Hand it all over</h2>
        <p>${sentence(reason("WhyPage.HandOver", { pods }))}</p>
        <sched-hand-over .case=${dump.case}></sched-hand-over>`;
    }
    if (!this.ready || !dump.case.diagnosed.has(topic))
      return this.problem ? nothing : html`<p class="muted">Computing…</p>`;
    const fixAction = { ...WATCH, run: (fix: Fix) => this.#watch({ pod: topic, fix }) };
    return html`<sched-diagnosis
      .case=${dump.case}
      .pod=${topic}
      .scene=${this.ready.scene}
      .fixAction=${fixAction}
    ></sched-diagnosis>`;
  }

  #sizing(question: keyof typeof SIZING_QUESTIONS) {
    const { case: opened, names } = this.dump;
    const groupAction = {
      label: "Try these nodes in the playground",
      run: (nodeGroup: Manifest) => this.#watch({ nodeGroup }),
    };
    const hasNodes = opened.overview.nodeCount + names.groups.length > 0;
    return html`<h2>${SIZING_QUESTIONS[question]}</h2>
      <sched-sizing
        .case=${opened}
        .names=${names}
        .question=${question}
        .groupAction=${hasNodes ? undefined : groupAction}
      ></sched-sizing>`;
  }

  #findingAction({ kind, key }: Finding): FixAction<OwnerFix> {
    const run = (fix: OwnerFix) =>
      this.#watch({ finding: { kind, key }, fix }).catch(({ message }: Error) => {
        this.problem = message;
      });
    return { ...WATCH, run };
  }

  /** In another tab, since this one's dump is kept nowhere else. */
  async #watch(showing: Showing): Promise<void> {
    const packed = await this.dump.pack(showing);
    const tab = open(pageUrl("playground", FIX_FRAGMENT));
    if (!tab)
      throw new Error("The browser blocked the playground's tab. Allow pop-ups for this page.");
    post(packed, tab);
  }

  static override styles = [
    theme,
    partStyles,
    fixStyles,
    surroundingsStyles,
    css`
      :host {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        align-items: start;
        gap: 1.5em 2.5em;
      }
      nav {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
      }
      nav .eyebrow {
        padding: 1.4em 0 0.4em;
      }
      nav input[hidden] + .eyebrow {
        padding-top: 0.5em;
      }
      nav > button.plain {
        display: grid;
        justify-content: stretch;
        gap: 0;
        padding: 0.35em 0.7em;
        border-width: 0 0 0 2px;
        border-color: var(--rule);
        border-radius: 0;
        text-align: start;
      }
      nav > button.plain[aria-current="true"] {
        border-color: var(--accent);
        background: var(--accent-wash);
      }
      nav > button .small {
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
      .pager {
        display: flex;
        align-items: center;
        justify-content: space-between;
      }
      #detail {
        outline: none;
        scroll-margin-top: 1em;
      }
      #detail > :is(p, ul, div) {
        max-width: 52em;
      }
      #detail h3 {
        margin-top: 1em;
      }
      @media (min-width: 52em) {
        :host {
          grid-template-columns: 19em minmax(0, 1fr);
        }
      }
    `,
  ];
}

function gist(diagnosis: PodDiagnosis | undefined): string {
  if (diagnosis?.status !== "unschedulable") return diagnosis?.summary ?? "";
  const { fit = 0, minCount = 0 } = diagnosis.podGroup ?? {};
  if (fit < minCount) return sentence(reason("WhyPage.GangTooLarge", { fit, minCount }));
  // One cordoned node is the nearest miss of most pods, so it tells none of them apart.
  const { groups, podBlockers } = diagnosis;
  const telling = groups.find(({ nodes }) => !isCordoned(nodes[0]?.blockers ?? [])) ?? groups.at(0);
  return capitalised(podBlockers[0]?.reasons[0] ?? telling?.title ?? "");
}

function unjudged({ gaps, warnings }: Overview) {
  const draw = (some: string[]) =>
    html`<ul class="stack tight">
      ${some.map((warning) => html`<li>${warning}</li>`)}
    </ul>`;
  return html`<h2>What was not judged</h2>
    <p>${sentence(reason("WhyPage.Autoscalers"))}</p>
    ${
      gaps.length
        ? html`<h3>Missing from what you gave</h3>
            ${gapList(gaps)}`
        : nothing
    }
    ${
      warnings.length
        ? html`<h3>Warnings</h3>
            <div>${folded(warnings, 10, "warnings", draw)}</div>`
        : nothing
    }`;
}

function notStarted({ notStarted: { count, pods } }: Overview) {
  return html`<h2>Bound, not started</h2>
    <p class="answer">
      ${sentence(reason("WhyPage.NotStarted", { count: figure(count) }))}
      ${sentence(reason("WhyPage.KubeletDelay"))}
      <code>kubectl describe pod</code> shows its events.
    </p>
    <ul>
      ${pods.map(({ pod, node, reason: why }) => html`<li>${pod} <span class="muted">on ${node}${why ? `: ${why}` : ""}</span></li>`)}
    </ul>
    ${count > pods.length ? html`<p class="muted">These are the first ${pods.length}.</p>` : nothing}`;
}
