import { html } from "lit";
import type { Tool } from "../workbench/tool.ts";
import "./plugin-panel.ts";
import "./profile-panel.ts";

/** `scope` names its draft. */
export function profileTool(scope: string): Tool {
  return {
    label: "Profile",
    render: (session) =>
      html`<sched-profile
        .session=${session}
        .run=${session.store.run}
        .draft=${`${scope}.profile`}
      ></sched-profile>`,
  };
}

export function pluginTool(scope: string): Tool {
  return {
    label: "Plugin",
    render: (session) =>
      html`<sched-plugin
        .session=${session}
        .scenario=${session.store.scenario}
        .draft=${`${scope}.plugin`}
      ></sched-plugin>`,
  };
}
