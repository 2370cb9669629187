import { html } from "lit";
import type { AutosavedSession } from "../../tools/workbench/session.ts";
import type { Tool } from "../../tools/workbench/tool.ts";

type Dialog = HTMLElement & { open(session: AutosavedSession): Promise<void> };

export interface DialogTool extends Tool<AutosavedSession> {
  /** For a menu's item. The dialog is put beside `button`. */
  open(session: AutosavedSession, button: Element): Promise<void>;
}

/** A header button that fetches its dialog's code at the first press. */
export function dialogTool(
  label: string,
  load: () => Promise<new () => Dialog>,
  face: (session: AutosavedSession) => unknown = () => label,
): DialogTool {
  let dialog: Dialog | undefined;
  const open = async (session: AutosavedSession, button: Element) => {
    session.player.pause();
    const Loaded = await load().catch(() => undefined);
    if (!Loaded) return session.notify([`${label} could not be loaded. Check your connection.`]);
    dialog ??= button.getRootNode().appendChild(new Loaded());
    await dialog.open(session);
  };
  return {
    label,
    open,
    render: (session) =>
      html`<button
        class="tool"
        aria-haspopup="dialog"
        @click=${({ currentTarget }: Event) => open(session, currentTarget as Element)}
      >
        ${face(session)}
      </button>`,
  };
}
