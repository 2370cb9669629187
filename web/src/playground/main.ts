import { restoreColorScheme } from "./color-scheme.ts";
import { Playground } from "./playground.ts";

restoreColorScheme();
const playground = new Playground();
document.body.replaceChildren(playground);
playground.start();
