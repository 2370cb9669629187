const grouped = new Intl.NumberFormat("en");

/** `150,000`. */
export function figure(number: number): string {
  return grouped.format(number);
}

/** `1 node`, `5,000 nodes`. */
export function figureOf(number: number, noun: string): string {
  return `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
}
