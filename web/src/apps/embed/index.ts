// `schedscope/element`. Importing it defines `<sched-scope>`; outside a browser it does nothing.
import { define } from "./scope.ts";

export type { MoveDetail, SchedScopeEventMap } from "./events.ts";
export { SchedScope } from "./scope.ts";

define({ load: () => import("./runtime.ts") });
