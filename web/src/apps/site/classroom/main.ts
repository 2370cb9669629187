// The script of the classroom file. It does a host's work first: it picks the page.
import { openPage } from "../open-page.ts";
import { currentPage, pageUrl } from "./places.ts";

const sheets = document.querySelectorAll<HTMLTemplateElement>("template[data-page]");
const sheet = [...sheets].find(({ dataset }) => dataset.page === currentPage());
if (sheet) {
  document.title = `${sheet.dataset.title} · schedscope`;
  document.body.append(sheet.content.cloneNode(true));
  void openPage();
} else {
  location.replace(pageUrl("index"));
}
