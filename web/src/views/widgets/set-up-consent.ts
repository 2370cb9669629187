import type { Scenario } from "../../engine/scenario.ts";
import { codeIn, type Consent } from "../../model/store/consent.ts";
import { ConsentDialog } from "./consent-dialog.ts";
import { recallOwnCode } from "../../model/editing/own-code.ts";

/** Texts that the user has agreed to, in any part of this page. */
const agreed = new Set<string>();

/**
 * The page's own examples and the user's own code run at once. For the rest, a dialog asks. It also
 * shows the code of the scenarios that are `toCome`, so that it need not ask again.
 */
export function setUpConsent(
  consent: Consent,
  examples: Scenario[],
  toCome: Scenario[] = [],
): void {
  for (const { code } of examples.flatMap(codeIn)) consent.trust(code);
  recallOwnCode(consent);
  consent.ask = async (plugins) => {
    if (plugins.every(({ code }) => agreed.has(code))) return true;
    const shown = [...plugins, ...toCome.flatMap(codeIn)].filter(({ code }) => !agreed.has(code));
    if (!(await ConsentDialog.ask(shown))) return false;
    for (const { code } of shown) agreed.add(code);
    return true;
  };
}
