// `#layers/rare` in the embed's modules. Only the full engine gives them anything to draw.
import type { Context, FocusedContext, Layer } from "../../views/picture/layer.ts";

export let devicesLayer: (context: FocusedContext) => Layer = () => ({});
export let volumesLayer: (context: FocusedContext) => Layer = () => ({});
export let gangsLayer: (context: Context) => Layer = () => ({});
export let autoscalerLayer: (context: Context) => Layer = () => ({});

export async function loadRareLayers(): Promise<void> {
  ({ autoscalerLayer, devicesLayer, gangsLayer, volumesLayer } =
    await import("../../views/picture/layers/rare.ts"));
}
