import { html } from "lit";
import { sentence } from "../../base/reason.ts";
import { releaseLabel } from "../../model/store/release-words.ts";
import { icon } from "../../views/widgets/icons.ts";
import { pluginTool, profileTool } from "../../tools/editing/tools.ts";
import { kubectlTool } from "../../tools/terminal/tool.ts";
import { whyTool } from "../../tools/diagnosis/tool.ts";
import { dialogTool } from "./dialog-tool.ts";
import type { AutosavedSession } from "../../tools/workbench/session.ts";
import type { Tool } from "../../tools/workbench/tool.ts";

/** Views in the inspector, drawn only while chosen: the place to load heavy code lazily. */
export const PANEL_TOOLS: Tool[] = [
  whyTool,
  kubectlTool,
  profileTool("playground"),
  pluginTool("playground"),
];

/** Its button names the release that is played. */
export const RELEASE_TOOL = dialogTool(
  "The release picker",
  async () => (await import("../../tools/upgrade/release-dialog.ts")).ReleaseDialog,
  ({ store }) => html`${sentence(releaseLabel(store.run.release))} ${icon("down")}`,
);

/** Its button stands above the cluster. */
export const SUMMARY_TOOL = dialogTool(
  "Summary",
  async () => (await import("../../tools/summary/summary-dialog.ts")).SummaryDialog,
);

/** It is in the Cluster menu, and in the prompt where pods have no nodes at all. */
export const SIZING_TOOL = dialogTool(
  "How many nodes do I need?",
  async () => (await import("../../tools/diagnosis/sizing-dialog.ts")).SizingDialog,
);

/** Controls in the header, before undo and redo. */
export const HEADER_TOOLS: Tool<AutosavedSession>[] = [
  dialogTool(
    "Compare",
    async () => (await import("../../tools/compare/compare-dialog.ts")).CompareDialog,
  ),
  dialogTool(
    "Share",
    async () => (await import("../../tools/sharing/share-dialog.ts")).ShareDialog,
  ),
];
