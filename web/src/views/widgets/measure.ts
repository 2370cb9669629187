import { noChange } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";

class Measure extends Directive {
  render(name: string, value: number) {
    return [name, value];
  }

  override update({ element }: ElementPart, [name, value]: [string, number]) {
    (element as HTMLElement).style.setProperty(`--${name}`, String(value));
    return noChange;
  }
}

/** Sets a custom property on its element. A strict content policy forbids `style` attributes. */
export const measure = directive(Measure);
