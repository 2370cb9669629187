// All that an editable figure fetches when the reader first changes something.
import "../../views/widgets/form-dialog.ts";
import "../../views/widgets/menu.ts";
import "./source-editor.ts";

export { creationForm } from "../../model/actions/creation.ts";
export { choiceOf, menuFor } from "../../model/actions/menus.ts";
