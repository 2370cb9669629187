// All that an editable figure fetches when the reader first changes something.
import "../views/form-dialog.ts";
import "../views/menu.ts";
import "./source-editor.ts";

export { choiceOf, menuFor } from "../actions/menus.ts";
export { newNodeForm } from "../actions/node-forms.ts";
export { newPodForm } from "../actions/pod-forms.ts";
