import type { TemplateResult } from "lit";
import { editingTools } from "../editing/tools.ts";
import type { PodView } from "../engine/protocol.ts";
import { kubectlTool } from "../kubectl/tool.ts";
import { whyTool } from "../why/tool.ts";
import { dialogTool } from "./dialog-tool.ts";
import type { KeptSession, Session } from "./session.ts";

/** A part of the playground with an element of its own. It is drawn again at each change of state. */
export interface Tool<Given = Session> {
  label: string;
  /** The pods whose menu offers this tab. */
  concerns?(pod: PodView): boolean;
  render(session: Given): TemplateResult;
}

/** Tabs beside the inspector's, drawn only while chosen: the place to load heavy code lazily. */
export const PANEL_TOOLS: Tool[] = [whyTool, ...editingTools("playground"), kubectlTool];

/** Controls in the header, before undo and redo. */
export const HEADER_TOOLS: Tool<KeptSession>[] = [
  dialogTool("Compare", async () => (await import("../compare/compare-dialog.ts")).CompareDialog),
  dialogTool("Share", async () => (await import("../sharing/share-dialog.ts")).ShareDialog),
];
