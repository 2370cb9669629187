// The playground, when the Why Pending page has opened it to show a fix.
import { css, html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { drafts } from "../../model/editing/drafts.ts";
import type { PodKey } from "../../engine/trace.ts";
import type { LargeRun } from "../../model/large/large-run.ts";
import type { Playground } from "./playground.ts";
import type { Outcome } from "../../model/store/store.ts";
import { icon } from "../../views/widgets/icons.ts";
import { theme } from "../../views/widgets/theme.ts";
import { collect, type FixMessage } from "../../tools/diagnosis/fix-message.ts";
import { FIX_FRAGMENT } from "../../tools/diagnosis/tool.ts";

/** Milliseconds for which a large cluster is shown as it was before the fix. */
const LOOK_BEFORE = 2000;

/** Plays the fix that was handed over, or else starts as usual. */
export async function startWithFix(playground: Playground): Promise<void> {
  const { store, autosave, notify } = playground.session;
  const fixMessage = await collect();
  if (!fixMessage) {
    leaveFixAddress();
    await autosave.start();
    return notify(["No fix was waiting. Choose one on the Why Pending page, and keep that open."]);
  }
  autosave.isPaused = true;
  let outcome: Outcome | undefined;
  try {
    outcome = await store.open(fixMessage.scenario, "Open a fix");
  } finally {
    // A store that is left without the dump can hold the reader's own work as usual.
    autosave.isPaused = outcome === "applied";
    if (!autosave.isPaused) await autosave.start();
  }
  return (outcome === "applied" ? watch : watchLarge)(playground, fixMessage);
}

async function watch(playground: Playground, { scenario, stepsBefore, pod }: FixMessage) {
  const { store, player, autosave } = playground.session;
  const { storage } = drafts;
  drafts.storage = undefined;
  const keep = () => {
    drafts.storage = storage;
    leaveFixAddress();
    playground.banner = undefined;
    autosave.keep();
  };
  playground.banner = () => html`<sched-watch-bar .keep=${keep}></sched-watch-bar>`;
  await store.seek({ beat: store.run.endOfStep(stepsBefore) });
  if (pod) await store.select({ kind: "Pod", key: pod });
  if (scenario.steps?.length) player.playThrough(scenario.steps.length);
  if (pod) follow(playground, pod);
}

/** Brings the pod into sight each time that it moves, until it is bound. */
function follow(playground: Playground, pod: PodKey): void {
  const { store } = playground.session;
  let last: string | undefined;
  const look = () => {
    const state = store.state.viewModel?.view.pods.find(({ key }) => key === pod)?.state;
    if (state && state !== last) void playground.revealPod(pod);
    if (state === "Bound") unsubscribe();
    last = state;
  };
  const unsubscribe = store.subscribe(look);
  look();
}

async function watchLarge(playground: Playground, { scenario, stepsBefore, pod }: FixMessage) {
  const run = playground.largeRun as LargeRun;
  const show = (lastMove?: number) => {
    playground.banner = () =>
      playground.largeRun === run
        ? html`<sched-watch-bar .run=${run} .lastMoveBefore=${lastMove}></sched-watch-bar>`
        : nothing;
  };
  show();
  if (pod) run.select({ kind: "Pod", key: pod });
  await run.settled();
  const isShown = run.status === "done" && playground.largeRun === run;
  if (isShown && scenario.steps?.length) show(await run.endOfStep(stepsBefore));
}

function leaveFixAddress(): void {
  if (location.hash === FIX_FRAGMENT) history.replaceState(null, "", location.href.split("#")[0]);
}

/** Says that nothing is stored, and leads back. For a large run, it shows before and after. */
@customElement("sched-watch-bar")
export class WatchBar extends LitElement {
  /** Absent for a large run, which cannot be saved. */
  @property({ attribute: false }) keep: (() => void) | undefined;
  @property({ attribute: false }) run: LargeRun | undefined;
  /** Absent until the run has ended. */
  @property({ attribute: false }) lastMoveBefore: number | undefined;
  @state() private showsBefore = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  override willUpdate(changed: Map<string, unknown>): void {
    if (!changed.has("lastMoveBefore") || this.lastMoveBefore === undefined) return;
    this.#turnTo(true);
    this.#timer = setTimeout(() => this.#turnTo(false), LOOK_BEFORE);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.#timer);
    // The reader has left the large run for their own work, which a reload must not replace.
    if (this.run) leaveFixAddress();
  }

  override render() {
    const { keep, lastMoveBefore } = this;
    const side = (label: string, isBefore: boolean) =>
      html`<button
        aria-pressed=${isBefore === this.showsBefore}
        @click=${() => this.#turnTo(isBefore)}
      >
        ${label}
      </button>`;
    return html`${lastMoveBefore === undefined ? nothing : [side("Before the fix", true), side("After the fix", false)]}
      <p class="muted">${icon("lock")} This tab holds your dump, so nothing in it is stored.</p>
      ${keep ? html`<button @click=${keep}>Save the dump in this browser</button>` : nothing}
      <button @click=${goBack}>Close, and go back to the diagnosis</button>`;
  }

  #turnTo(isBefore: boolean): void {
    clearTimeout(this.#timer);
    this.showsBefore = isBefore;
    this.run?.seek(isBefore ? (this.lastMoveBefore ?? 1) : Infinity);
  }

  static override styles = [
    theme,
    css`
      :host {
        display: flex;
        flex-wrap: wrap;
        align-items: center;
        gap: 0.4em 0.6em;
        font-size: var(--small);
      }
      p {
        flex: 1 1 16em;
      }
      [aria-pressed="true"] {
        border-color: var(--accent);
        background: var(--accent-wash);
        color: var(--accent);
      }
    `,
  ];
}

function goBack(): void {
  (opener as Window | null)?.focus();
  close();
}
