import { html } from "lit";
import { until } from "lit/directives/until.js";
import type { Home } from "../../model/kubectl/shell/home.ts";
import type { Tool } from "../workbench/tool.ts";

let loading: Promise<unknown> | undefined;

/**
 * The tab. Everything else in this folder is fetched when it is first opened. A text names the
 * draft that holds the terminal's files.
 */
export function kubectlToolIn(home: Home | string): Tool {
  return {
    label: "kubectl",
    render(session) {
      loading ??= import("./terminal.ts").then(
        () => "",
        () =>
          html`<p class="problem" role="alert">kubectl could not be loaded; reload the page.</p>`,
      );
      return html`<sched-kubectl .session=${session} .home=${home}
        >${until(loading, "Loading…")}</sched-kubectl
      >`;
    },
  };
}

export const kubectlTool = kubectlToolIn("terminal");
