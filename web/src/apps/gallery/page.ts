import { Gallery } from "./gallery.ts";

export default function createPage(): HTMLElement {
  return new Gallery();
}
