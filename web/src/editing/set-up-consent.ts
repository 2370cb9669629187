import type { Scenario } from "../engine/scenario.ts";
import { codeIn, type Consent } from "../store/consent.ts";
import { ConsentDialog } from "./consent-dialog.ts";
import { recallOwnCode } from "./own-code.ts";

/** The page's own examples and the user's own code run at once. For the rest, a dialog asks. */
export function setUpConsent(consent: Consent, examples: Scenario[]): void {
  for (const { code } of examples.flatMap(codeIn)) consent.trust(code);
  recallOwnCode(consent);
  consent.ask = (plugins) => ConsentDialog.ask(plugins);
}
