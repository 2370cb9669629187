import { reason, type Reason } from "./reason.ts";

const grouped = new Intl.NumberFormat("en");

/** `150,000`. */
export function figure(number: number): string {
  return grouped.format(number);
}

/** `5,000 nodes`. */
export function countOfNodes(nodes: number): Reason {
  return reason("Count.Nodes", { count: figure(nodes) });
}

export function countOfPods(pods: number): Reason {
  return reason("Count.Pods", { count: figure(pods) });
}
