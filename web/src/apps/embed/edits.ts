import { css, html } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { sentencesIn, speaking } from "../../base/reason.ts";
import type { Source } from "../../input/read.ts";
import { podName } from "../../model/narration/phrases.ts";
import type { Subject } from "../../model/store/view-model.ts";
import type { State } from "../../model/store/store.ts";
import type { Creatable } from "../../model/actions/creation.ts";
import type { FormDialog } from "../../views/widgets/form-dialog.ts";
import { icon, iconButton } from "../../views/widgets/icons.ts";
import type { Menu } from "../../views/widgets/menu.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import type { SourceEditor } from "./source-editor.ts";
import type { Story } from "./story.ts";
import { Translated } from "../../views/widgets/translated.ts";
import english from "./edits.txt";

const say = sentencesIn(english);

const tools = () => import("./edit-tools.ts");
type Tools = Awaited<ReturnType<typeof tools>>;

/** The buttons of an editable figure. What they open is fetched at the first press. */
@customElement("sched-edits")
export class Edits extends Translated {
  @property({ attribute: false }) story!: Story;
  @property({ attribute: false }) state!: State;
  /** The YAML that the reader may edit. */
  @property({ attribute: false }) source!: Source;
  @state() private editing = false;
  @state() private problem = "";
  @query("sched-menu") private menu!: Menu;
  @query("sched-source") private editor!: SourceEditor;
  @query("sched-form") private form!: FormDialog;

  async openMenu({ subject, anchor }: { subject: Subject; anchor: Element }): Promise<void> {
    const { store, player, translation } = this.story;
    await player.readyToAct();
    const { choiceOf, menuFor } = await tools();
    const items = await menuFor(store, subject, true, translation);
    if (items.length === 0) return;
    const choices = items.map(choiceOf);
    const title = speaking(translation, () =>
      say("Edits.ActionsFor", { name: podName(subject.key) }),
    );
    const index = await this.menu.choose(title, choices, anchor);
    if (index === undefined) return;
    const item = items[index];
    await ("form" in item ? this.form.open(item.form, this.story) : player.act(item.action));
  }

  override render() {
    const { store } = this.story;
    const { undoes } = this.state;
    const add = (what: Creatable, label: string, name: string) =>
      html`<button aria-label=${name} @click=${this.#using((loaded) => this.#create(loaded, what))}>
        ${icon("plus")} ${label}
      </button>`;
    return html`<div class="bar small">
        ${add("Node", say("Edits.Node"), say("Edits.AddNode"))}
        ${add("Pod", say("Edits.Pod"), say("Edits.AddPod"))}
        <button aria-expanded=${this.editing} @click=${this.#using(() => this.#toggleEditor())}>
          ${say("Edits.EditYaml")}
        </button>
        ${iconButton(
          "undo",
          undoes ? say("Edits.UndoWhat", { what: undoes }) : say("Edits.Undo"),
          this.#using(() => store.undo()),
          !undoes,
        )}
      </div>
      ${problemText(this.problem)}
      <sched-source
        lang=${this.story.translation.lang}
        ?hidden=${!this.editing}
        .story=${this.story}
        .source=${this.source}
      >
      </sched-source>
      <sched-menu></sched-menu>
      <sched-form></sched-form>`;
  }

  async #toggleEditor(): Promise<void> {
    this.editing = !this.editing;
    await this.updateComplete;
    if (this.editing) await this.editor.reveal();
  }

  async #create({ creationForm }: Tools, what: Creatable): Promise<void> {
    const { store, player, translation } = this.story;
    await player.readyToAct();
    await this.form.open(await creationForm(store, what, translation), this.story);
  }

  #using(work: (loaded: Tools) => unknown) {
    return () => {
      this.problem = "";
      tools()
        .then(work)
        .catch(({ message }: Error) => (this.problem = message));
    };
  }

  static override styles = [
    theme,
    css`
      .bar {
        display: flex;
        flex-wrap: wrap;
        gap: 0.4em;
        padding-bottom: 0.3em;
      }
      button {
        gap: 0.25em;
        font-weight: 500;
      }
      button[aria-expanded="true"] {
        border-color: var(--accent);
        background: var(--accent-wash);
      }
    `,
  ];
}

declare global {
  interface HTMLElementTagNameMap {
    "sched-edits": Edits;
  }
}
