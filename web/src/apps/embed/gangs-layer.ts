// `#layers/gangs` in the embed's modules. Only the full engine has pod groups, so it comes with that.
import type { Context, Layer } from "../../views/picture/layer.ts";

export let gangsLayer: (context: Context) => Layer = () => ({});

export async function loadGangsLayer(): Promise<void> {
  ({ gangsLayer } = await import("../../views/picture/layers/gangs.ts"));
}
