import type { Catalogue } from "../../base/reason.ts";
import { RefusalError } from "../../engine/client.ts";
import { joinedWarnings } from "../../engine/reason-fields.ts";
import type { Upgrade } from "../../engine/upgrade.ts";
import type { Input } from "../../input/read.ts";
import { withEngine } from "./engine.ts";

/** Sets an input's own release beside another, on an engine of its own. */
export async function upgradeOf(
  input: Input,
  to: string | undefined,
  allowCode: boolean,
  catalogue?: Catalogue,
): Promise<Upgrade> {
  try {
    const upgrade = await withEngine(allowCode, catalogue, (engine) =>
      engine.request("upgrade", { scenario: input.scenario, to }),
    );
    return { ...upgrade, ...joinedWarnings(input, upgrade) };
  } catch (error) {
    throw error instanceof RefusalError ? input.place(error) : error;
  }
}
