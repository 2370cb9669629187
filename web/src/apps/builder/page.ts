import { Builder } from "./builder.ts";

export default function createPage(): HTMLElement {
  return new Builder();
}
