import { html, nothing, type PropertyValues } from "lit";
import { customElement, property } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { reasonsIn, sentence, sentencesIn } from "../../base/reason.ts";
import { narrateOutcome } from "../../model/narration/attempts.ts";
import type { Subject } from "../../model/store/view-model.ts";
import { iconButton } from "../../views/widgets/icons.ts";
import { manifestText } from "../../views/inspector/manifest.ts";
import { nodeInfo } from "../../views/inspector/node-info.ts";
import { absent, Panel, subjectHeading, type Tab, type View } from "../../views/inspector/panel.ts";
import { isAsleep, wakeConditions } from "../../views/inspector/wake-ups.ts";
import {
  everyVerdict,
  verdict,
  whatDecided,
  whenTried,
  whyUntried,
} from "../../views/inspector/why.ts";
import { intend } from "../../views/widgets/intent.ts";
import type { Inspected } from "../../model/large/large-run.ts";
import english from "./sentences.txt";

const reason = reasonsIn(english);
const say = sentencesIn(english);

const REPLAYING = html`<p class="muted">Replaying…</p>`;

/** The inspector's tabs that need no trace, with a Why from a replayed attempt. */
@customElement("sched-large-inspector")
export class LargeInspector extends Panel {
  @property({ attribute: false }) subject!: Subject;
  /** Absent until the engine has answered. */
  @property({ attribute: false }) inspected: Inspected | undefined;
  @property({ attribute: false }) nodes: string[] = [];

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("subject")) Object.assign(this, { page: 0, field: "" });
  }

  override render() {
    const heading = html`<div class="subject">
      ${subjectHeading(this.subject)}
      ${iconButton("cross", "Close the inspector", intend({ type: "select" }))}
    </div>`;
    const from = (draw: (inspected: Inspected) => unknown) => () =>
      this.inspected ? (draw(this.inspected) ?? absent()) : REPLAYING;
    const yaml = from(({ manifest }) => manifest && manifestText(manifest, this.field));
    if (this.subject.kind === "Node") {
      const render = from(({ nodeInfo: info }) => info && nodeInfo(info, this.paging));
      const views = [{ label: "The whole object", render: yaml }];
      return this.tabbed(heading, [{ label: "Object", render, views }]);
    }
    return this.tabbed(heading, [this.#why(from(answerFor)), { label: "Object", render: yaml }]);
  }

  #why(answer: () => unknown): Tab {
    const { pod, detail, attempt } = this.inspected ?? {};
    const views: View[] = [];
    if (attempt) {
      const draw = () => everyVerdict(attempt, this.nodes, this.paging);
      const render = () => html`${guard([attempt, this.nodes, this.page], draw)}`;
      views.push({ label: say("Inspector.EveryVerdict"), render });
    }
    if (pod && detail && isAsleep(pod)) {
      views.push({ label: say("Inspector.WakeUps"), render: () => wakeConditions(pod, detail) });
    }
    const render = () => attempt && html`${guard([attempt], () => whatDecided(attempt))}`;
    return { label: "Why", answer, render, views };
  }
}

function answerFor({ pod, attemptMove, attempt }: Inspected) {
  if (!pod) return undefined;
  if (!attemptMove) return verdict(whyUntried(pod));
  if (!attempt) return REPLAYING;
  const { message } = pod;
  const failedLater = message && !attempt.message;
  return html`${guard([attempt, message], () =>
    verdict(
      narrateOutcome(attempt),
      failedLater ? `${sentence(reason("LargeView.BindingFailed", { message }))} ` : nothing,
      whenTried(attempt, attemptMove),
    ),
  )}`;
}
