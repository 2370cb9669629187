import { currentPage } from "#site/places";
import { html, render } from "lit";
import { drafts } from "../../model/editing/drafts.ts";
import { restoreColorScheme } from "./color-scheme.ts";
import "./header.ts";
import { PAGES } from "./pages.mjs";

/** Brings the page that the HTML names to life. */
export async function openPage(): Promise<void> {
  restoreColorScheme();
  drafts.storage = () => sessionStorage;
  document.querySelector(".unstarted")?.remove();
  try {
    if (document.querySelector("sched-search")) await import("./search/search.ts");
    if (document.querySelector(".essay")) await import("./contents.ts");
    if (document.querySelector("sched-scope")) await import("./figures.ts");
    const page = PAGES.find(({ name }) => name === currentPage());
    if (!page) return;
    const element = (await page.load()).default();
    if (page.ownHeader) document.querySelector("sched-header")?.remove();
    document.body.append(element);
  } catch (error) {
    console.error(error);
    render(
      html`<p class="document" role="alert">
        A part of this page could not be loaded. Check your connection, and reload it.
      </p>`,
      document.body,
    );
  }
}
