// All that an editable figure fetches when the reader first changes something.
import "../views/form-dialog.ts";
import "../views/menu.ts";
import "./source-editor.ts";

export { creationForm } from "../actions/creation.ts";
export { choiceOf, menuFor } from "../actions/menus.ts";
