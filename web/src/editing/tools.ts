import { html } from "lit";
import type { Tool } from "../playground/tools.ts";
import "./plugin-panel.ts";
import "./profile-panel.ts";

export const EDITING_TOOLS: Tool[] = [
  {
    label: "Profile",
    render: (session) =>
      html`<sched-profile .session=${session} .run=${session.store.run}></sched-profile>`,
  },
  {
    label: "Plugin",
    render: (session) =>
      html`<sched-plugin .session=${session} .scenario=${session.store.scenario}></sched-plugin>`,
  },
];
