import type { Packed } from "../../model/large/packed.ts";
import type { Autosave } from "../../model/sharing/autosave.ts";
import type { Player } from "../../model/store/player.ts";
import type { Store } from "../../model/store/store.ts";

/** What every part of the playground or of a lesson is given. */
export interface Session {
  /** The scenario, the position in it, queries at that position, undo. */
  store: Store;
  /** `player.act(action)` changes the cluster and plays what follows. */
  player: Player;
  /** Shows messages above the stage until the next change. */
  notify: (messages: string[]) => void;
  /** Shows a cluster in the large-cluster view, on a page that has one. */
  openLarge?: (packed: Packed, signal?: AbortSignal) => Promise<void>;
}

export interface AutosavedSession extends Session {
  /** Saves each change, and opens links and saved work. */
  autosave: Autosave;
}
