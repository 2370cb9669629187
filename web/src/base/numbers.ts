import { reason, type Reason, spoken } from "./reason.ts";

const grouped = new Intl.NumberFormat("en");

/** `150,000`. */
export function figure(number: number): string {
  return spoken.lang === "en" ? grouped.format(number) : number.toLocaleString(spoken.lang);
}

/** `5,000 nodes`. */
export function countOfNodes(nodes: number): Reason {
  return reason("Count.Nodes", { count: figure(nodes) });
}

export function countOfPods(pods: number): Reason {
  return reason("Count.Pods", { count: figure(pods) });
}
