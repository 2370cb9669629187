// All that a figure fetches if its scenario has `figure` or `controls`.
import "../../tools/controls/controls-element.ts";

export { checked } from "../../input/controls/check.ts";
