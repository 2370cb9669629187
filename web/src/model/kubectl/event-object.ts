// The run's events as the objects that an API server would hold.
import type { KubernetesEvent } from "../../engine/report.ts";
import type { Json } from "../../engine/scenario.ts";
import { splitKey } from "../store/view-model.ts";

export function timestamp(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(/\.\d+/, "");
}

export function eventObject(event: KubernetesEvent, epoch: number): Record<string, Json> {
  const { type, reason, message, count, firstTime, lastTime } = event;
  const involved = event.object ?? { kind: "Pod", ...splitKey(event.pod!) };
  const { namespace = "default", name } = involved;
  const firstTimestamp = timestamp(epoch + firstTime);
  const suffix = (BigInt(epoch + firstTime) * 1_000_000n).toString(16);
  return {
    apiVersion: "v1",
    kind: "Event",
    metadata: { name: `${name}.${suffix}`, namespace, creationTimestamp: firstTimestamp },
    involvedObject: { ...(event.pod && { apiVersion: "v1" }), ...involved },
    ...{ type, reason, message, count, firstTimestamp },
    lastTimestamp: timestamp(epoch + lastTime),
  };
}
