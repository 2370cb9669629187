// What the playground holds of the diagnosis. The rest of this folder is fetched when it is needed.
import { html } from "lit";
import { until } from "lit/directives/until.js";
import type { Tool } from "../workbench/tool.ts";

/** The playground's address has it while it shows a fix from the Why Pending page. */
export const FIX_FRAGMENT = "#fix";

let loading: Promise<unknown> | undefined;

export const whyTool: Tool = {
  label: "Why Pending?",
  concerns: ({ node, phase }) => !node && phase === "Pending",
  render(session) {
    loading ??= import("./panel.ts").then(
      () => "",
      () => html`<p class="problem" role="alert">This could not be loaded; reload the page.</p>`,
    );
    const { store, player } = session;
    return html`<sched-why-panel
      .session=${session}
      .viewModel=${store.state.viewModel}
      .playing=${player.playing}
      >${until(loading, "Loading…")}</sched-why-panel
    >`;
  },
};
