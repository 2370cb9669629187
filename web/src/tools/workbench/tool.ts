import type { TemplateResult } from "lit";
import type { PodView } from "../../engine/protocol.ts";
import type { Session } from "./session.ts";

/** A part of the playground with an element of its own. It is drawn again at each change of state. */
export interface Tool<Given = Session> {
  label: string;
  /** The pods whose menu and Why tab offer it. Without this, it is under the Tools tab. */
  concerns?: (pod: PodView) => boolean;
  render(session: Given): TemplateResult;
}
