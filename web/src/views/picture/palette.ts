/** The colours of widgets/theme.ts. Text in the colour of `paper` can be read on every hue. */
export const PALETTE = {
  paper: ["#ffffff", "#15181d"],
  wash: ["#f6f7f9", "#1c2027"],
  ink: ["#1a1f27", "#e6e9ee"],
  muted: ["#59626f", "#9ba5b3"],
  rule: ["#dde1e7", "#30363f"],
  edge: ["#868f9c", "#707b8a"],
  accent: ["#1d5bd1", "#86b2ff"],
  good: ["#176f41", "#6fd09a"],
  bad: ["#b3301f", "#ff9a8a"],
  warn: ["#855400", "#e9bd66"],
  "hue-0": ["#2f6fd0", "#6ea4ee"],
  "hue-1": ["#b65c0a", "#e9a055"],
  "hue-2": ["#0f7f73", "#4fc0b2"],
  "hue-3": ["#8052c2", "#b592e3"],
  "hue-4": ["#bb3f77", "#e585ae"],
  "hue-5": ["#5f7a17", "#a5c054"],
  "hue-6": ["#88624c", "#bd9782"],
  "hue-7": ["#5b6a80", "#94a3b8"],
} satisfies Record<string, [light: string, dark: string]>;

export type Colour = keyof typeof PALETTE;

export function hue(number: number): Colour {
  return `hue-${number % 8}` as Colour;
}

/** For a picture within a page, whose `color-scheme` chooses. */
export function lightOrDark(colour: Colour): string {
  return `light-dark(${PALETTE[colour].join()})`;
}
