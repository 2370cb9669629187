// What the playground holds of the diagnosis. The rest of this folder is fetched when it is needed.
import { html } from "lit";
import { until } from "lit/directives/until.js";
import type { KeptSession } from "../playground/session.ts";
import type { Tool } from "../playground/tools.ts";

/** The playground's address has it while a fix from the Why Pending page waits in storage. */
export const FIX_FRAGMENT = "#fix";

let loading: Promise<unknown> | undefined;

export const whyTool: Tool = {
  label: "Why Pending?",
  concerns: ({ node, phase }) => !node && phase === "Pending",
  render(session) {
    loading ??= import("./panel.ts").then(
      () => "",
      () => html`<p class="problem" role="alert">This could not be loaded; reload the page.</p>`,
    );
    const { store, player } = session;
    return html`<sched-why-panel
      .session=${session}
      .moment=${store.state.moment}
      .playing=${player.playing}
      >${until(loading, "Loading…")}</sched-why-panel
    >`;
  },
};

/** Plays the fix that was handed over, or else starts as usual. */
export async function startWithFix({ store, player, keeper, notify }: KeptSession): Promise<void> {
  const { collect } = await import("./parcel.ts");
  const parcel = await collect().catch(() => undefined);
  history.replaceState(null, "", location.href.split("#")[0]);
  if (!parcel) {
    await keeper.start();
    return notify(["No fix was waiting. This address works once, in the browser that made it."]);
  }
  await store.open(parcel.scenario, "Open a fix");
  await store.seek({ beat: store.run.endOfStep(parcel.stepsBefore) });
  await store.select({ kind: "Pod", key: parcel.pod });
  player.playThrough(parcel.scenario.steps?.length ?? 0);
}
