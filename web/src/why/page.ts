import { pageUrl } from "#site/places";
import { html, LitElement, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import type { Overview } from "../engine/diagnosis.ts";
import type { InputError } from "../input/input-error.ts";
import "../views/crash-notice.ts";
import { fileSize } from "../views/format.ts";
import { icon, iconButton } from "../views/icons.ts";
import { problemText } from "../views/problem.ts";
import { theme } from "../views/theme.ts";
import { counted } from "../views/numbers.ts";
import "./command.ts";
import type { Given } from "./dump-worker.ts";
import "./findings.ts";
import { Inquiry } from "./inquiry.ts";
import { pageStyles } from "./page-styles.ts";
import { gapList, partStyles } from "./parts.ts";
import SAMPLE_TEXT from "./sample.yaml";

export default function createPage(): HTMLElement {
  return new WhyPage();
}

const DUMP_COMMAND =
  "kubectl get nodes,pods,namespaces,priorityclasses,pvc,pv,storageclasses,csinodes,pdb,services," +
  "deployments,replicasets,statefulsets,daemonsets,jobs -A -o yaml > cluster.yaml";
const SAMPLE: Given = { name: "Sample dump", blob: new Blob([SAMPLE_TEXT]) };
/** A textarea stalls on much more than this, so a longer paste is attached instead. */
const LONGEST_EDITABLE = 50_000;

/** Takes a dump by paste, drop or choice, and shows what is found in it. */
@customElement("sched-why")
class WhyPage extends LitElement {
  @state() private attached: Given[] = [];
  @state() private typed = "";
  @state() private dragging = false;
  /** The box for more input is open above the findings. */
  @state() private adding = false;
  @query("textarea") private box!: HTMLTextAreaElement | null;
  readonly #inquiry = new Inquiry(() => this.requestUpdate());
  #pastes = 0;
  #connection: AbortController | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    const { signal } = (this.#connection = new AbortController());
    const dragging = (over: boolean) => (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      this.dragging = over;
      if (event.type === "drop") this.#addFiles(event.dataTransfer.files);
    };
    document.addEventListener("paste", (event) => this.#onPaste(event), { signal });
    document.addEventListener("dragover", dragging(true), { signal });
    document.addEventListener("dragleave", dragging(false), { signal });
    document.addEventListener("drop", dragging(false), { signal });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection?.abort();
    this.#inquiry.clear();
  }

  override render() {
    const { dump, failure } = this.#inquiry;
    const open = !dump || this.adding || this.dragging || failure;
    return html`<main class=${dump ? "found" : "start"}>
      ${dump ? this.#verdict(dump.case.waiting.length, dump.case.overview) : introduction()}
      ${open ? this.#intake() : nothing} ${this.#progress()} ${this.#problems()}
      ${
        dump
          ? html`<sched-findings
              .dump=${dump}
              .diagnosed=${dump.case.diagnosed.size}
            ></sched-findings>`
          : promises()
      }
    </main>`;
  }

  #verdict(waiting: number, { nodeCount, podCount, release, gaps }: Overview) {
    const whence = {
      stated: "",
      kubelets: `, as your kubelets are ${release.kubelet}`,
      default: ", by default",
    };
    // Without all the nodes and pods every answer is in doubt, so these gaps come first.
    const partial = gaps.filter(({ topic }) => topic === "nodes" || topic === "pods");
    return html`<div class="verdict">
        <div>
          <h1 tabindex="-1">
            ${waiting ? counted(waiting, "pod is", "pods are") : "No pod is"} waiting for a node
          </h1>
          <p class="muted">
            ${counted(nodeCount, "node")} and
            ${counted(podCount, "pod")}${this.attached.includes(SAMPLE) ? " of a made-up shop" : ""},
            judged by the rules of Kubernetes ${release.name}${whence[release.source]}.
            <span class="private">${icon("lock")} Nothing has left your browser.</span>
          </p>
        </div>
        <div class="row">
          <button aria-expanded=${this.adding} @click=${() => (this.adding = !this.adding)}>
            ${icon("plus")} Add more input
          </button>
          <button @click=${this.#startAgain}>Start again</button>
        </div>
      </div>
      ${partial.length ? html`<div class="caution">${gapList(partial)}</div>` : nothing}`;
  }

  #intake() {
    const remove = (gone: Given) => {
      this.attached = this.attached.filter((one) => one !== gone);
      this.#inquiry.cancel();
    };
    return html`<div class="intake ${this.dragging ? "dragging" : ""}">
      <textarea
        aria-label="YAML or JSON"
        placeholder="Paste the output here, or drop the file anywhere on this page"
        spellcheck="false"
        autocomplete="off"
        wrap="off"
        .value=${live(this.typed)}
        @input=${() => (this.typed = this.box?.value ?? "")}
      ></textarea>
      <div class="row">
        <button class="primary" @click=${this.#diagnose}>Diagnose</button>
        <input type="file" multiple hidden @change=${this.#onPick} />
        <button @click=${() => this.renderRoot.querySelector("input")?.click()}>
          Choose files…
        </button>
        ${this.attached.map(
          (one) =>
            html`<span class="file small">
              ${one.name} <span class="muted">${fileSize(one.blob.size)}</span>
              ${iconButton("cross", `Remove ${one.name}`, () => remove(one))}
            </span>`,
        )}
        <button
          class="link"
          ?hidden=${this.attached.length > 0 || !!this.typed}
          @click=${() => this.#add([SAMPLE])}
        >
          Try a sample dump
        </button>
      </div>
    </div>`;
  }

  #problems() {
    const { crash, failure } = this.#inquiry;
    const unopened = crash === failure;
    return html`<sched-crash .crash=${crash}>
        Your input is kept,
        ${unopened ? "and Diagnose gives it to a new engine." : "and a new engine has taken over."}
      </sched-crash>
      ${unopened ? nothing : problemText(failure?.message)}`;
  }

  #progress() {
    const { progress } = this.#inquiry;
    if (!progress) return nothing;
    return html`<div class="progress">
      <label for="progress">${progress.label}</label>
      <progress id="progress" value=${progress.share ?? nothing}></progress>
      <button @click=${() => this.#inquiry.cancel()}>Cancel</button>
    </div>`;
  }

  /** A paste on the page starts the diagnosis. One in the box may be only a part. */
  #onPaste(event: ClipboardEvent): void {
    const [target] = event.composedPath();
    if (target instanceof HTMLInputElement || !event.clipboardData) return;
    const { files } = event.clipboardData;
    const text = event.clipboardData.getData("text");
    const short = text.length <= LONGEST_EDITABLE && files.length === 0;
    if (short && (target === this.box || !text)) return;
    event.preventDefault();
    if (files.length > 0) return this.#addFiles(files);
    if (short) this.typed = [this.typed.trimEnd(), text].filter(Boolean).join("\n---\n");
    this.#add(short ? [] : [{ name: `Paste ${++this.#pastes}`, blob: new Blob([text]) }]);
  }

  #onPick({ target }: Event): void {
    const picker = target as HTMLInputElement;
    this.#addFiles(picker.files ?? []);
    picker.value = "";
  }

  #addFiles(files: Iterable<File>): void {
    const given = [...files].map((blob) => ({ name: blob.name, blob }));
    if (given.length > 0) this.#add(given);
  }

  /** A file takes the place of its namesake, and anything that of the sample. */
  #add(given: Given[]): void {
    const stays = (old: Given) => old !== SAMPLE && !given.some(({ name }) => name === old.name);
    this.attached = [...this.attached.filter(stays), ...given];
    void this.#diagnose();
  }

  async #diagnose(): Promise<void> {
    const hasText = this.typed.trim() !== "";
    if (hasText) this.attached = this.attached.filter((one) => one !== SAMPLE);
    const typed = hasText || this.attached.length === 0 ? [{ blob: new Blob([this.typed]) }] : [];
    const before = this.#inquiry.dump;
    await this.#inquiry.start([...this.attached, ...typed]);
    const { failure, dump } = this.#inquiry;
    if (dump !== before) this.adding = false;
    await this.updateComplete;
    const { source, start, end = 0 } = (failure as Partial<InputError> | undefined)?.place ?? {};
    if (source === undefined && start !== undefined) {
      this.box?.setSelectionRange(start, end);
      this.box?.focus();
    } else if (dump !== before && !this.shadowRoot?.activeElement) {
      this.renderRoot.querySelector("h1")?.focus();
    }
  }

  async #startAgain(): Promise<void> {
    Object.assign(this, { attached: [], typed: "", adding: false });
    this.#inquiry.clear();
    await this.updateComplete;
    this.box?.focus();
  }

  static override styles = [theme, partStyles, pageStyles];
}

function introduction() {
  return html`<div class="stack tight">
      <h1>Why is my pod Pending?</h1>
      <p class="answer muted">
        Give it a dump of your cluster. It runs the scheduler's own rules on every node, and tries
        out fixes until it can prove some.
      </p>
    </div>
    <sched-command .text=${DUMP_COMMAND}></sched-command>`;
}

function promises() {
  return html`<p class="marked muted">
    ${icon("lock")}
    <span>
      <strong>Nothing leaves your browser.</strong> Secrets, ConfigMap data, env values, commands
      and unrelated annotations are dropped as the dump is read. Just <code>nodes,pods</code> will
      do for a start. <a href=${pageUrl("docs/why-pending")}>How it works</a>
    </span>
  </p>`;
}
