import { pageUrl } from "#site/places";
import { html, LitElement, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { firstFew, reasonsIn, sentence } from "../../base/reason.ts";
import type { Overview } from "../../engine/diagnosis.ts";
import type { DecodedMessage } from "../../engine/messages.ts";
import { HEADINGS } from "../../model/diagnosis/messages.ts";
import { messageList } from "../../tools/diagnosis/message-view.ts";
import { PRINT_DUMP, SAVE_DUMP } from "../../input/dump-command.ts";
import { judgedSentence } from "../../model/store/release-words.ts";
import "../../views/widgets/crash-notice.ts";
import { fileSize } from "../../views/widgets/format.ts";
import { icon, iconButton } from "../../views/widgets/icons.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import { countOfNodes, countOfPods, figure } from "../../base/numbers.ts";
import { type Attachment, Attachments } from "./attachments.ts";
import "../../tools/diagnosis/command.ts";
import type { Refused } from "./dump-worker.ts";
import "./findings.ts";
import { DumpAnalysis } from "./dump-analysis.ts";
import { pageStyles } from "./page-styles.ts";
import { gapList, partStyles } from "../../tools/diagnosis/parts.ts";
import { releaseSelect, releaseSelectStyles } from "../../tools/upgrade/release-select.ts";
import { chosenAttachments, droppedAttachments } from "./picked-files.ts";
import SAMPLE_TEXT from "./sample.yaml";
import english from "./sentences.txt";

const reason = reasonsIn(english);

export default function createPage(): HTMLElement {
  return new WhyPage();
}

const SAMPLE: Attachment = {
  name: "Sample dump",
  parts: [{ name: "Sample dump", blob: new Blob([SAMPLE_TEXT]) }],
  isSample: true,
};
/** A textarea stalls on much more than this, so a longer paste is attached instead. */
const LONGEST_EDITABLE = 50_000;
/** Tells a paste of objects from one of a word or a line that corrects them. */
const HOLDS_OBJECTS = /\bkind"?\s*:/;

/** Takes a dump by paste, drop or choice, and shows what is found in it. */
@customElement("sched-why")
class WhyPage extends LitElement {
  @state() private dragging = false;
  /** The box for more input is open above the findings. */
  @state() private adding = false;
  /** Why files could not be taken up. */
  @state() private problem = "";
  /** The user's choice, in place of the input's own. */
  @state() private release: string | undefined;
  @query("textarea") private box!: HTMLTextAreaElement | null;
  readonly #analysis = new DumpAnalysis(() => this.requestUpdate());
  #given = new Attachments();
  #connection: AbortController | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    const { signal } = (this.#connection = new AbortController());
    const dragging = (over: boolean) => (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.dragging = over;
      if (event.type === "drop") void this.#addFiles(droppedAttachments(event.dataTransfer));
    };
    document.addEventListener("paste", (event) => this.#onPaste(event), { signal });
    document.addEventListener("dragover", dragging(true), { signal });
    document.addEventListener("dragleave", dragging(false), { signal });
    document.addEventListener("drop", dragging(false), { signal });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection?.abort();
    this.#analysis.clear();
  }

  override render() {
    const { dump, failure } = this.#analysis;
    const open = !dump || this.adding || this.dragging || failure || this.#given.text;
    const [layout, head, body] = this.#parts();
    return html`<main class=${layout}>
      ${head} ${open ? this.#intake() : nothing} ${this.#attachments()} ${this.#progress()}
      ${this.#problems()} ${!dump && (failure || this.release) ? this.#releaseSelect() : nothing}
      ${body}
    </main>`;
  }

  #parts(): [layout: string, head: unknown, body: unknown] {
    const { dump } = this.#analysis;
    if (!dump) return ["start", introduction(), promises()];
    const { overview, waiting, diagnosed } = dump.case;
    const { basis, messages = [] } = overview;
    if (basis === "messages") {
      const title = sentence(reason("WhyPage.Messages", { count: messages.length }));
      const head = this.#heading(title, sentence(reason("WhyPage.WithoutCluster")));
      return ["found narrow", head, messagesAlone(messages, overview)];
    }
    const findings = html`<sched-findings
      .dump=${dump}
      .diagnosed=${diagnosed.size}
    ></sched-findings>`;
    return ["found", this.#verdict(waiting.length, overview), findings];
  }

  #verdict(waiting: number, overview: Overview) {
    const { nodeCount, podCount, release, gaps, shortOwners = [] } = overview;
    const size = reason(this.#given.all.includes(SAMPLE) ? "WhyPage.SampleSize" : "WhyPage.Size", {
      nodes: countOfNodes(nodeCount),
      pods: countOfPods(podCount),
    });
    const waits = waiting
      ? reason("WhyPage.Waiting", { count: figure(waiting) })
      : shortOwners.length
        ? reason("WhyPage.OnlyHeldUp", { count: figure(shortOwners.length) })
        : reason("WhyPage.NoneWaiting");
    // Without all the nodes and pods every answer is in doubt, so these gaps come first.
    const partial = gaps.filter(({ topic }) => topic === "nodes" || topic === "pods");
    const basis = html`${sentence(judgedSentence(size, release))}
    ${release.unrecorded && sentence(reason("Release.NotRecorded", { release: release.name }))}`;
    return html`${this.#heading(sentence(podCount + shortOwners.length ? waits : reason("WhyPage.NoPods")), basis, this.#releaseSelect())}
    ${
      partial.length
        ? html`<div class="caution stack tight">
            ${gapList(partial)}
            <p class="muted small">Run it, and paste or drop the output on this page.</p>
          </div>`
        : nothing
    }`;
  }

  #releaseSelect() {
    const none = sentence(reason("WhyPage.ReleaseOfInput"));
    return releaseSelect("Release", this.release, (name) => void this.#judgeOn(name), none);
  }

  #heading(title: string, basis: unknown, controls: unknown = nothing) {
    return html`<div class="verdict">
      <div>
        <h1 tabindex="-1">${title}</h1>
        <p class="muted">
          ${basis}
          <span class="private">${icon("lock")} Nothing has left your browser.</span>
        </p>
      </div>
      <div class="row">
        ${controls}
        <button aria-expanded=${this.adding} @click=${() => (this.adding = !this.adding)}>
          ${icon("plus")} Add more input
        </button>
        <button @click=${this.#startAgain}>Start again</button>
      </div>
    </div>`;
  }

  #intake() {
    const given = this.#given;
    const onInput = () => {
      given.text = this.box?.value ?? "";
      this.requestUpdate();
    };
    const putBack = () => {
      given.text = [given.discardedText, given.text].filter(Boolean).join("\n---\n");
      given.discardedText = "";
      void this.#focusBox();
    };
    return html`<div class="intake ${this.dragging ? "dragging" : ""}">
      <textarea
        aria-label="YAML or JSON"
        placeholder="Paste the output here, or drop a file or a folder anywhere on this page"
        spellcheck="false"
        autocomplete="off"
        wrap="off"
        .value=${live(given.text)}
        @input=${onInput}
      ></textarea>
      <div class="row">
        <button class="primary" @click=${this.#diagnose}>Diagnose</button>
        <input type="file" multiple hidden @change=${this.#onPick} />
        <button @click=${() => this.#pick("files")}>Choose files…</button>
        <button @click=${() => this.#pick("folder")}>Choose a folder…</button>
        <button
          class="link"
          ?hidden=${given.all.length > 0 || (!!given.text && !given.isTextSetAside)}
          @click=${() => this.#add([SAMPLE])}
        >
          Try a sample dump
        </button>
      </div>
      <p class="muted small" ?hidden=${!given.discardedText}>
        Earlier text that was refused or cancelled is left out.
        <button class="link" @click=${putBack}>Put it back</button>
      </p>
    </div>`;
  }

  #attachments() {
    const given = this.#given;
    const chip = (one: Attachment) => {
      const size = fileSize(one.parts.reduce((sum, { blob }) => sum + blob.size, 0));
      const files = reason("WhyPage.Files", { count: figure(one.parts.length), size });
      const note = given.isSetAside(one)
        ? "left out"
        : sentence(one.name.endsWith("/") ? files : size);
      return html`<li class="file small ${given.isSetAside(one) ? "aside" : ""}">
        <span class="name">${one.name}</span> <span class="muted">${note}</span>
        ${one.text && html`<button class="link" aria-label="Edit ${one.name}" @click=${() => this.#edit(one)}>Edit</button>`}
        ${iconButton("cross", `Remove ${one.name}`, () => this.#remove(one))}
      </li>`;
    };
    return given.all.length
      ? html`<ul class="row" aria-label="Input">
          ${given.all.map(chip)}
          ${given.replaced.length ? html`<li class="muted small">${sentence(reason("WhyPage.Replaced", { names: firstFew(given.replaced) }))}</li>` : nothing}
        </ul>`
      : nothing;
  }

  #problems() {
    const { crash, failure } = this.#analysis;
    const unopened = crash === failure;
    return html`<sched-crash .crash=${crash}>
        ${sentence(reason(unopened ? "WhyPage.KeptForNewEngine" : "WhyPage.NewEngineTookOver"))}
      </sched-crash>
      ${refusalText(this.problem || (unopened ? "" : failure?.message), !this.#analysis.dump)}`;
  }

  #progress() {
    const { progress } = this.#analysis;
    if (!progress) return nothing;
    return html`<div class="progress">
      <label for="progress">${progress.label}</label>
      <progress id="progress" value=${progress.share ?? nothing}></progress>
      <button @click=${this.#cancel}>Cancel</button>
    </div>`;
  }

  /** A paste on the page starts the diagnosis. One in the box may be only a part. */
  #onPaste(event: ClipboardEvent): void {
    const [target] = event.composedPath();
    if (target instanceof HTMLInputElement || !event.clipboardData) return;
    const { files } = event.clipboardData;
    const text = event.clipboardData.getData("text");
    if (files.length === 0 && !text) return;
    const isShort = text.length <= LONGEST_EDITABLE;
    if (target === this.box && files.length === 0 && !this.#replacesRefused(this.box, text)) {
      if (isShort) return;
      // The long text does not go into the box, but it still takes the place of what is selected.
      this.box.setRangeText("");
      this.#given.text = this.box.value;
    }
    event.preventDefault();
    if (files.length > 0) return this.#add(chosenAttachments(files));
    if (!isShort) return this.#add([this.#given.asPaste(text)]);
    this.#given.addText(text);
    void this.#diagnose();
  }

  /** Objects that are pasted into refused text are meant to replace it, unless they may fix it. */
  #replacesRefused({ selectionStart, selectionEnd }: HTMLTextAreaElement, text: string): boolean {
    if (!this.#given.isTextSetAside || !HOLDS_OBJECTS.test(text)) return false;
    const { place, wasReadable }: Refused = this.#analysis.failure ?? {};
    const isAtFault = selectionStart === place?.start && selectionEnd === place.end;
    return isAtFault || (selectionStart === selectionEnd && !wasReadable);
  }

  #pick(what: "files" | "folder"): void {
    const picker = this.renderRoot.querySelector("input") as HTMLInputElement;
    picker.webkitdirectory = what === "folder";
    picker.click();
  }

  #onPick({ target }: Event): void {
    const picker = target as HTMLInputElement;
    const files = [...(picker.files ?? [])];
    picker.value = "";
    void this.#addFiles(Promise.resolve(files).then(chosenAttachments));
  }

  async #addFiles(found: Promise<Attachment[]>): Promise<void> {
    try {
      this.#add(await found);
    } catch (error) {
      this.problem = (error as Error).message;
    }
  }

  #add(attachments: Attachment[]): void {
    if (attachments.length === 0) return;
    this.#given.add(attachments);
    void this.#diagnose();
  }

  /** Findings never outlast what they rest on. */
  #remove(attachment: Attachment): void {
    const given = this.#given;
    const wasAccepted = given.remove(attachment);
    if (wasAccepted) this.#analysis.clear();
    else this.#analysis.cancel();
    if (wasAccepted && given.all.length > 0) void this.#diagnose();
    else void this.#focusBox();
  }

  #edit(attachment: Attachment): void {
    this.#given.remove(attachment);
    this.#given.addText(attachment.text ?? "");
    this.#analysis.clear();
    void this.#focusBox();
  }

  #cancel(): void {
    this.#given.setAsideAll();
    this.#analysis.cancel();
    if (this.#analysis.dump) this.release = this.#analysis.dump.input.release;
  }

  async #diagnose(): Promise<void> {
    this.problem = "";
    const attempt = this.#given.attempt();
    const input = { given: attempt.given, release: this.release };
    const isRefused = await this.#analysis.start(input, ({ replaced }) => {
      this.#given.accept(attempt, replaced);
      this.adding = false;
      void this.updateComplete.then(() => {
        if (!this.shadowRoot?.activeElement) this.renderRoot.querySelector("h1")?.focus();
      });
    });
    if (!isRefused) return;
    const { source, start, end = 0 } = (this.#analysis.failure as Refused).place ?? {};
    const isInText = source === undefined && start !== undefined;
    this.#given.refuse(source, isInText);
    this.requestUpdate();
    if (!isInText) return;
    await this.updateComplete;
    this.box?.setSelectionRange(start, end);
    this.box?.focus();
  }

  /** A release that refuses the input takes away neither that nor its findings. */
  async #judgeOn(release: string | undefined): Promise<void> {
    const analysis = this.#analysis;
    Object.assign(this, { release, problem: "" });
    if (!analysis.dump) return analysis.failure || analysis.progress ? this.#diagnose() : undefined;
    const shown = analysis.dump.input;
    if (!(await analysis.start({ ...shown, release }, () => {}))) return;
    const { message: cause } = analysis.failure as Error;
    analysis.cancel();
    this.release = shown.release;
    this.problem = sentence(reason("WhyPage.ReleaseRefuses", { cause }));
  }

  #startAgain(): void {
    this.#given = new Attachments();
    Object.assign(this, { adding: false, problem: "", release: undefined });
    this.#analysis.clear();
    void this.#focusBox();
  }

  async #focusBox(): Promise<void> {
    this.requestUpdate();
    await this.updateComplete;
    (this.box ?? this.renderRoot.querySelector("h1"))?.focus();
  }

  static override styles = [theme, partStyles, releaseSelectStyles, pageStyles];
}

/** The command that makes a dump is too long to read in a sentence, and is there to be copied. */
function refusalText(message = "", isCommandAbove: boolean) {
  const name = isCommandAbove ? "the command above" : "this command";
  const shorter = message.replace(`\`${PRINT_DUMP}\``, name);
  return html`${problemText(shorter)}
  ${shorter === message || isCommandAbove ? nothing : html`<sched-command .text=${SAVE_DUMP}></sched-command>`}`;
}

function messagesAlone(messages: DecodedMessage[], { gaps }: Overview) {
  return html`${messageList(messages)}
    <div class="caution stack tight">
      <h2>${sentence(HEADINGS.rest)}</h2>
      ${gapList(gaps)}
      <p class="muted small">Run it, and paste or drop the output on this page.</p>
    </div>`;
}

function introduction() {
  return html`<div class="stack tight">
      <h1>Why is my pod Pending?</h1>
      <p class="answer muted">
        Give it a dump of your cluster. It runs the scheduler's own rules on every node, and tries
        out fixes until it can prove some. If all you have is a <code>FailedScheduling</code> event
        or the text of <code>kubectl describe pod</code>, paste that.
      </p>
    </div>
    <sched-command .text=${SAVE_DUMP}></sched-command>`;
}

function promises() {
  return html`<p class="marked muted">
    ${icon("lock")}
    <span>
      <strong>Nothing leaves your browser.</strong> Only what scheduling reads is kept: Secrets, env
      values, commands and all else are dropped as the dump is read. Just
      <code>nodes,pods</code> will do for a start.
      <a href=${pageUrl("docs/why-pending")}>How it works</a>
    </span>
  </p>`;
}
