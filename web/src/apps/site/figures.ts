// The manual's live figures.
import { pageUrl } from "#site/places";
import "../embed/index.ts";

for (const figure of document.querySelectorAll("sched-scope")) {
  figure.playground = pageUrl("playground");
}
