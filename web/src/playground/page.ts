import { Playground } from "./playground.ts";

export default function createPage(): HTMLElement {
  const playground = new Playground();
  playground.start();
  return playground;
}
