import { html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { diagnosisAsMarkdown } from "../../model/diagnosis/markdown.ts";
import type { PodKey } from "../../engine/trace.ts";
import { download } from "../../views/widgets/download.ts";
import { toYaml } from "../../model/actions/commands.ts";
import { theme } from "../../views/widgets/theme.ts";
import type { Case } from "./case.ts";
import { partStyles } from "./parts.ts";

/** Buttons that export the diagnosis of one pod, or without `pod` of all. */
@customElement("sched-hand-over")
export class HandOver extends LitElement {
  @property({ attribute: false }) case!: Case;
  @property({ attribute: false }) pod: PodKey | undefined;
  @state() private outcome = "";

  override render() {
    const { pod } = this;
    const report = () => this.case.report(pod ? [pod] : undefined);
    const button = (label: string, act: () => Promise<string> | string) =>
      html`<button @click=${() => this.#attempt(act)}>${label}</button>`;
    const markdown = () => diagnosisAsMarkdown(report());
    const saveMarkdown = () => this.#save("md", markdown());
    const copyMarkdown = async () => {
      await navigator.clipboard.writeText(markdown());
      return "Copied.";
    };
    return html`<div class="row small">
      ${button("Copy Markdown", () => copyMarkdown().catch(saveMarkdown))}
      ${button("Download Markdown", saveMarkdown)}
      ${button("Download JSON", () => this.#save("json", JSON.stringify(report(), null, 2)))}
      ${pod ? button("Download a small scenario", () => this.#saveScenario(pod)) : nothing}
      <span class="muted" role="status">${this.outcome}</span>
    </div>`;
  }

  async #attempt(act: () => Promise<string> | string): Promise<void> {
    this.outcome = "Working…";
    try {
      this.outcome = await act();
    } catch (error) {
      this.outcome = `That failed: ${(error as Error).message}`;
    }
  }

  #save(extension: string, text: string): string {
    // The name of the file gives no name away either.
    const name = `why-pending.${extension}`;
    download(name, text);
    return `Downloaded ${name}.`;
  }

  async #saveScenario(pod: PodKey): Promise<string> {
    const small = await this.case.handOver(pod);
    if (!small) return "No small scenario shows this pod's problem.";
    return `${this.#save("scenario.yaml", toYaml(small.scenario))} In it the pod is ${small.pod}.`;
  }

  static override styles = [theme, partStyles];
}
