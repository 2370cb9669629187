// `#layers/rare`: the layers that few figures have. The embed fetches them with its full engine.
export { autoscalerLayer } from "./autoscaler.ts";
export { devicesLayer } from "./devices.ts";
export { gangsLayer } from "./gangs.ts";
export { volumesLayer } from "./volumes.ts";
