import { html, LitElement } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import type { Manifest } from "../../engine/scenario.ts";
import { creationOf, lacksNodes } from "../../model/actions/node-group-forms.ts";
import { type Names, namesIn } from "../../model/diagnosis/names.ts";
import { readingDialog, readingDialogStyles } from "../../views/widgets/reading-dialog.ts";
import { problemText } from "../../views/widgets/problem.ts";
import { theme } from "../../views/widgets/theme.ts";
import type { Session } from "../workbench/session.ts";
import { Case } from "./case.ts";
import type { GroupAction } from "./sizing-view.ts";
import "./sizing-view.ts";

const NAME = "sizing";

/** The fewest nodes for the playground's cluster, as it is at the moment shown. */
@customElement("sched-sizing-dialog")
export class SizingDialog extends LitElement {
  @state() private shown: { case: Case; names: Names; groupAction?: GroupAction } | undefined;
  @state() private problem = "";
  @query("dialog") private dialog!: HTMLDialogElement;

  async open({ store, player }: Session): Promise<void> {
    Object.assign(this, { shown: undefined, problem: "" });
    await this.updateComplete;
    this.dialog.showModal();
    const run = async (group: Manifest) => {
      await player.act(creationOf(group, store.run));
      this.dialog.close();
    };
    try {
      await player.readyToAct();
      const [opened, ...objects] = await Promise.all([
        store.query("openCase", { case: NAME }),
        store.query("objects", { kind: "Node" }),
        store.query("objects", { kind: "NodeGroup" }),
      ]);
      this.shown = {
        case: new Case(store.engine, NAME, opened),
        names: namesIn(objects.flat()),
        groupAction: lacksNodes(store.run) ? { label: "Use these nodes", run } : undefined,
      };
    } catch (error) {
      this.problem = (error as Error).message;
    }
  }

  override render() {
    const { shown, problem } = this;
    return readingDialog(
      "How many nodes do I need?",
      html`${problemText(problem)}
      ${shown && html`<sched-sizing .case=${shown.case} .names=${shown.names} .groupAction=${shown.groupAction}></sched-sizing>`}`,
    );
  }

  static override styles = [theme, readingDialogStyles];
}
