import { FIX_FRAGMENT } from "../../tools/diagnosis/tool.ts";
import { Playground } from "./playground.ts";

export default function createPage(): HTMLElement {
  const playground = new Playground();
  const watchFix = async () => (await import("./watch.ts")).startWithFix(playground);
  playground.start(location.hash === FIX_FRAGMENT ? watchFix : undefined);
  return playground;
}
