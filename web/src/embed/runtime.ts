import { Figure } from "./figure.ts";
import type { Live, Start } from "./live.ts";

export async function start(start: Start): Promise<Live> {
  const figure = new Figure(start);
  await figure.open();
  return figure;
}
