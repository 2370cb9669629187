const grouped = new Intl.NumberFormat("en");

/** `150,000`. */
export function figure(number: number): string {
  return grouped.format(number);
}

/** `1 node`, `5,000 nodes`. */
export function counted(number: number, noun: string, plural = `${noun}s`): string {
  return `${figure(number)} ${number === 1 ? noun : plural}`;
}
