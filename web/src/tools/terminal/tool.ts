import { html } from "lit";
import { until } from "lit/directives/until.js";
import type { Tool } from "../workbench/tool.ts";

let loading: Promise<unknown> | undefined;

/** The tab. Everything else in this folder is fetched when it is first opened. */
export const kubectlTool: Tool = {
  label: "kubectl",
  render(session) {
    loading ??= import("./terminal.ts").then(
      () => "",
      () => html`<p class="problem" role="alert">kubectl could not be loaded; reload the page.</p>`,
    );
    return html`<sched-kubectl .session=${session}>${until(loading, "Loading…")}</sched-kubectl>`;
  },
};
