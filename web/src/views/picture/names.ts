import type { Operand } from "../../base/reason.ts";
import type { NodeView, PodView } from "../../engine/protocol.ts";
import { HOST_LABEL, ZONE_LABEL } from "../../model/actions/node-traits.ts";
import type { Scene } from "../../model/store/scene.ts";
import { quantity } from "../widgets/format.ts";
import { reason } from "./text.ts";

/** Replicas differ only at the end, so the template's hash can go. */
export function shortPodName({ name, labels }: PodView): string {
  return name.replace(`-${labels["pod-template-hash"]}-`, "-");
}

/** A sentence beside a picture, with its pods named as the picture names them. */
export function asInPicture(text: string, { view, departed }: Scene): string {
  const pods = view.pods.concat(departed ?? []);
  return text.replace(/\w+(?:[-.]\w+){2,}/g, (word) => {
    const pod = pods.find(({ name }) => name === word);
    return pod ? shortPodName(pod) : word;
  });
}

/** Without Kubernetes' own prefixes, wherever they stand in the text. */
export function withoutPrefixes(text: string): string {
  return text.replaceAll(ZONE_LABEL, "zone").replace(/(?:[a-z-]+\.)*kubernetes\.io\//g, "");
}

/** A key may be any word, such as `constructor`. */
export function labelOf({ labels }: NodeView, key: string): string | undefined {
  return Object.hasOwn(labels, key) ? labels[key] : undefined;
}

/** On a node there is room only for a key's name, without its prefix. */
export function labelText(key: string, value: string): string {
  return value ? `${shortKey(key)}=${value}` : shortKey(key);
}

export function shortKey(key: string): string {
  return key.replace(/.*\//, "");
}

export function keyInWords(topologyKey: string): Operand {
  return topologyKey === HOST_LABEL ? reason("Picture.NodeKey") : shortKey(topologyKey);
}

const SUFFIXES = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/** Writes amounts of a resource in the unit that suits `reference`: `1.5` for cpu, `0.25Gi`. */
export function unitFor(resource: string, reference: number) {
  const isBytes = quantity(resource, 1024) === "1Ki";
  const power = isBytes ? SUFFIXES.findLastIndex((_, n) => reference >= 1024 ** n) : 0;
  const size = resource === "cpu" ? 1000 : 1024 ** Math.max(0, power);
  const number = (amount: number) => {
    const exact = amount / size;
    return String(Number(exact < 1 ? exact.toPrecision(3) : exact.toFixed(isBytes ? 2 : 3)));
  };
  return { size, number, text: (amount: number) => number(amount) + (SUFFIXES[power] ?? "") };
}
