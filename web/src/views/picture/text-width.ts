/** The width of text at a size of 1. */
export type Measure = (text: string, bold: boolean) => number;

/** Every system has one of these, and they share their widths. */
export const FONT = 'Helvetica, Arial, "Liberation Sans", Arimo, sans-serif';

/** In thousandths. Other letters of Latin, Greek and Cyrillic are 556 or 611, or wider if capital. */
const WIDTHS: [letters: string, regular: number, bold: number][] = [
  ["ijl'", 222, 278],
  [" ,./I\\|·í", 278, 278],
  ["!:;[]ft", 278, 333],
  ["()-`{}r*", 333, 389],
  ["cksvxyzJ", 500, 556],
  ["0123456789aeáé#$_", 556, 556],
  ["+<=>~−×", 584, 584],
  ["w", 722, 778],
  ["mM%", 833, 889],
  ["W@…", 1015, 1000],
];

function inHelvetica(text: string, bold: boolean): number {
  let width = 0;
  for (const letter of text) {
    const known = WIDTHS.find(([letters]) => letters.includes(letter));
    if (known) width += known[bold ? 2 : 1];
    else if (letter > "\u052f") width += /[\u3000-\u9fff\uff00-\uffef]/.test(letter) ? 1000 : 1100;
    else width += letter > "ÿ" || /[A-Z&À-Þ]/.test(letter) ? 730 : bold ? 611 : 556;
  }
  return width / 1000;
}

let measure: Measure = inHelvetica;

export function textWidth(text: string, bold: boolean): number {
  return measure(text, bold);
}

/** Lays something out for another font, which only a browser can measure. */
export function measuredBy<Result>(other: Measure, layOut: () => Result): Result {
  measure = other;
  try {
    return layOut();
  } finally {
    measure = inHelvetica;
  }
}
