// The manual's live figures. Each takes the place of its still once it runs.
import { pageUrl } from "#site/places";
import "../embed/index.ts";

const figures = [...document.querySelectorAll("sched-scope")];
for (const figure of figures) {
  figure.playground = pageUrl("playground");
  figure.addEventListener("schedscope-ready", () => replaceStill(figure));
}
void startAll();

/** Ahead of the reader, so that the text does not shift as a figure comes into view. */
async function startAll(): Promise<void> {
  for (const figure of figures) {
    await new Promise((idle) => setTimeout(idle));
    if (figure.classList.contains("ready")) continue;
    // One that cannot start keeps its still.
    await figure.goTo(figure.step === "end" ? "end" : 0).catch(console.error);
  }
}

/** The two differ in height. If they are above the screen, the text on it keeps its place. */
function replaceStill(figure: Element): void {
  const bottom = () => figure.closest("figure")!.getBoundingClientRect().bottom;
  const before = bottom();
  figure.classList.add("ready");
  if (before < 0) scrollBy(0, bottom() - before);
}
