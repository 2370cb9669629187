import { FIX_FRAGMENT, startWithFix } from "../why/tool.ts";
import { Playground } from "./playground.ts";

export default function createPage(): HTMLElement {
  const playground = new Playground();
  playground.start(
    location.hash === FIX_FRAGMENT ? () => startWithFix(playground.session) : undefined,
  );
  return playground;
}
