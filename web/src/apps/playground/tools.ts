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
