import { pageUrl } from "#site/places";
import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { freeName } from "../../model/actions/form.ts";
import type { Thrown } from "../../engine/plugins/messages.ts";
import type { Scenario } from "../../engine/scenario.ts";
import type { Session } from "../workbench/session.ts";
import { codeIn, type PluginCode } from "../../model/store/consent.ts";
import { confirmed } from "../../views/widgets/confirm.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import "../../views/widgets/code-editor.ts";
import type { CodeEditor } from "../../views/widgets/code-editor.ts";
import { draftNote, redrawWithDrafts } from "../../views/widgets/draft-note.ts";
import { keepOwnCode } from "../../model/editing/own-code.ts";
import { PluginDrafts } from "../../model/editing/plugin-drafts.ts";
import { firstFault, rangeOfLine } from "../../model/editing/plugin-faults.ts";
import { withoutPlugin } from "../../model/editing/profile-changes.ts";
import { STARTER } from "../../model/editing/starter.ts";

const NEW = "";

/** Where a learner writes a plugin. Text that has not been run is kept, whatever else changes. */
@customElement("sched-plugin")
export class PluginPanel extends LitElement {
  @property({ attribute: false }) session!: Session;
  @property({ attribute: false }) scenario!: Scenario;
  /** The name of its draft. */
  @property({ attribute: false }) draft = "";
  /** The name of the scenario's plugin that was picked, or `NEW`. */
  @state() private picked: string | undefined;
  @state() private problem = "";
  @state() private outcome = "";
  @state() private busy = false;
  @query("sched-code") private editor!: CodeEditor;
  /** The scenario that `problem` and `outcome` are about. */
  #reportedOn: Scenario | undefined;

  constructor() {
    super();
    redrawWithDrafts(this);
  }

  get #drafts(): PluginDrafts {
    return new PluginDrafts(this.draft);
  }

  get #saved(): PluginCode | undefined {
    if (this.picked === NEW) return undefined;
    const plugins = codeIn(this.scenario);
    const found = plugins.find(({ name }) => name === this.picked);
    const edited = plugins.find(({ name }) => this.#drafts.get(name));
    return found ?? (this.#drafts.get(NEW) ? undefined : (edited ?? plugins[0]));
  }

  get #key(): string {
    return this.#saved?.name ?? NEW;
  }

  get #unedited(): PluginCode {
    const taken = this.scenario.plugins?.map(({ name }) => name) ?? [];
    const name = taken.includes("MyPlugin") ? freeName("MyPlugin", taken) : "MyPlugin";
    return this.#saved ?? { name, code: STARTER };
  }

  get #shown(): PluginCode {
    return this.#drafts.get(this.#key) ?? this.#unedited;
  }

  override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has("scenario") || this.scenario === this.#reportedOn) return;
    Object.assign(this, { problem: "", outcome: "" });
    this.#reportedOn = undefined;
  }

  override updated(): void {
    this.editor.value = this.#shown.code;
  }

  override render() {
    const plugins = codeIn(this.scenario);
    const saved = this.#saved;
    const edited = this.#drafts.get(this.#key);
    const status = this.outcome || (edited ? "Not run yet." : "");
    return html`<form @submit=${this.#run}>
      <div class="bar">
        ${plugins.length > 0 ? this.#picker(plugins) : nothing}
        <label ?hidden=${!!saved}>
          Name
          <input
            autocomplete="off"
            spellcheck="false"
            .value=${live(this.#shown.name)}
            @input=${({ target }: Event) => this.#edit({ name: (target as HTMLInputElement).value })}
          />
        </label>
        <a href=${pageUrl("docs/plugins")} target="_blank">How to write a plugin</a>
      </div>
      <sched-code
        language="javascript"
        label="Plugin code"
        @sched-edit=${() => this.#edit({ code: this.editor.value })}
      ></sched-code>
      ${problemText(this.problem)}
      <div class="bar">
        <button class="primary" aria-disabled=${this.busy}>Run the plugin</button>
        <button type="button" ?hidden=${!this.busy} @click=${this.#stop}>Stop the code</button>
        <button type="button" ?hidden=${!saved || this.busy} @click=${this.#remove}>Remove</button>
        <button type="button" ?hidden=${!edited || this.busy} @click=${this.#discard}>
          Discard edits
        </button>
        <span class="muted" role="status">${this.busy ? "Running…" : status}</span>
      </div>
      ${draftNote(this.draft)}
    </form>`;
  }

  #picker(plugins: PluginCode[]) {
    const pick = ({ target }: Event) =>
      Object.assign(this, {
        picked: (target as HTMLSelectElement).value,
        problem: "",
        outcome: "",
      });
    return html`<select aria-label="Plugin to edit" @change=${pick}>
      ${[...plugins.map(({ name }) => name), NEW].map(
        (name) =>
          html`<option value=${name} .selected=${live(name === this.#key)}>
            ${name || "A new plugin"}
          </option>`,
      )}
    </select>`;
  }

  #edit(change: Partial<PluginCode>): void {
    const { name, code } = this.#unedited;
    const draft = { ...this.#shown, ...change };
    const differs = draft.name !== name || draft.code !== code.replace(/\r\n?/g, "\n");
    Object.assign(this, { picked: this.#key, problem: "", outcome: "" });
    this.#drafts.set(this.#key, differs ? draft : undefined);
  }

  async #run(event: Event): Promise<void> {
    event.preventDefault();
    const { store } = this.session;
    const [key, shown] = [this.#key, this.#shown];
    const plugin = { name: shown.name.trim(), code: shown.code };
    const others = store.scenario.plugins ?? [];
    const plugins =
      key === NEW ? [...others, plugin] : others.map((one) => (one.name === key ? plugin : one));
    store.consent.trust(plugin.code);
    if (!(await this.#revise({ ...store.scenario, plugins }, `Run ${plugin.name}`, plugin.code)))
      return;
    const latest = this.#drafts.get(key);
    if (latest || key === NEW) keepOwnCode(plugin.code);
    this.#drafts.set(key, undefined);
    // It was edited further while it ran.
    if (latest && latest.code !== shown.code)
      this.#drafts.set(plugin.name, { ...latest, name: plugin.name });
    this.picked = plugin.name;
    this.outcome = `The scenario was played again with ${plugin.name}.`;
    const fault = firstFault(store.run, plugin.name);
    if (fault) await this.#report(fault, plugin.code);
  }

  async #remove(): Promise<void> {
    const name = this.#key;
    const scenario = withoutPlugin(this.session.store.scenario, name);
    if (await this.#revise(scenario, `Remove ${name}`))
      this.outcome = `Removed ${name}. Undo brings it back.`;
    this.editor.focus();
  }

  async #discard(): Promise<void> {
    const agreed = await confirmed({
      question: "Discard your edits?",
      consequence: "The code that you have typed and not run will be lost.",
      action: "Discard them",
    });
    if (!agreed) return;
    this.#drafts.set(this.#key, undefined);
    Object.assign(this, { problem: "", outcome: "" });
    this.editor.focus();
  }

  #stop(): void {
    this.session.store.cancel();
    this.editor.focus();
  }

  /** `code` is what the editor had when it was run. */
  async #revise(scenario: Scenario, label: string, code = ""): Promise<boolean> {
    if (this.busy) return false;
    Object.assign(this, { busy: true, problem: "", outcome: "" });
    this.editor.mark(undefined);
    try {
      const outcome = await this.session.store.revise(scenario, label);
      this.#reportedOn = this.session.store.scenario;
      return outcome === "applied";
    } catch (error) {
      const { name, message } = error as Error;
      if (name === "AbortError") this.outcome = "Stopped. The cluster is as it was.";
      else await this.#report(message, code);
      return false;
    } finally {
      this.busy = false;
    }
  }

  async #report(message: string, code: string): Promise<void> {
    const { editor, session } = this;
    const thrown = await session.store.engine.request("firstThrow", { code }).catch(() => null);
    // The first fault may be an Error status that the code returned, before it threw anything.
    const place = thrown && message.includes(thrown.message) ? this.#placeOf(thrown) : undefined;
    this.problem = message;
    editor.mark(place && { ...place, message });
    editor.goToMark();
  }

  #placeOf({ line, isSyntaxError }: Thrown) {
    if (line) return rangeOfLine(this.editor.value, line);
    // A browser does not say where a syntax error is, but the editor's own parser knows.
    const start = isSyntaxError ? this.editor.firstSyntaxError() : undefined;
    return start === undefined ? undefined : { start, end: start + 1 };
  }

  static override styles = [
    theme,
    css`
      form {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 0.7em;
      }
      .bar,
      label {
        display: flex;
        align-items: center;
        gap: 0.5em 0.6em;
      }
      .bar {
        flex-wrap: wrap;
      }
      input {
        width: 12em;
      }
      a {
        margin-left: auto;
        padding-block: 0.25em;
      }
      span {
        overflow-wrap: anywhere;
      }
    `,
  ];
}
