import { pageUrl } from "#site/places";
import { html, render } from "lit";
import { isLink } from "../sharing/link.ts";

export default function createPage(): HTMLElement {
  if (isLink(location.hash)) location.replace(pageUrl("playground", location.hash));
  const main = Object.assign(document.createElement("main"), { className: "document" });
  render(
    html`<h1>The Kubernetes scheduler, in your browser</h1>
      <a href=${pageUrl("playground")}>Open the playground</a>`,
    main,
  );
  return main;
}
