import { pageUrl } from "#site/places";
import { isLink } from "../../model/sharing/link.ts";
import { FrontPage } from "./front-page.ts";

export default function createPage(): HTMLElement {
  // A share link whose page name was lost, or never typed, still opens.
  const forwardLink = () => {
    if (isLink(location.hash)) location.replace(pageUrl("playground", location.hash));
  };
  addEventListener("hashchange", forwardLink);
  forwardLink();
  return new FrontPage();
}
