// The script of every page.
import { currentPage } from "#site/places";
import { restoreColorScheme } from "./color-scheme.ts";
import { Header } from "./header.ts";
import { PAGES } from "./pages.mjs";

restoreColorScheme();
const page = PAGES.find(({ name }) => name === currentPage());
void page?.load().then(({ default: create }) => {
  document.body.replaceChildren(...(page.ownHeader ? [] : [new Header()]), create());
});
