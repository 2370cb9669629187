import { LitElement } from "lit";
import { speaking, type Translation } from "../../base/reason.ts";

/** An element that draws its sentences in the translation of the figure that it is in. */
export class Translated extends LitElement {
  protected override performUpdate(): void {
    speaking(translationOf(this), () => super.performUpdate());
  }
}

/** The `translation` of the element, or of the nearest host that has one. */
export function translationOf(
  element?: Element & { translation?: Translation },
): Translation | undefined {
  return (
    element && (element.translation ?? translationOf((element.getRootNode() as ShadowRoot).host))
  );
}
