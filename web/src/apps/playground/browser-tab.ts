import type { Tab } from "../../model/sharing/autosave.ts";
import { isLink } from "../../model/sharing/link.ts";

export function browserTab(): Tab {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return {
    local: () => localStorage,
    session: () => sessionStorage,
    reloaded: arrival?.type === "reload",
    fragment: () => location.hash,
    clearFragment() {
      if (isLink(location.hash)) history.replaceState(null, "", location.href.split("#")[0]);
    },
  };
}
