import type { Scenario } from "../../engine/scenario.ts";

export interface PluginCode {
  name: string;
  code: string;
}

/** The plugins that have code. The engine has not checked the scenario yet, so it may be anything. */
export function codeIn({ plugins }: Scenario): PluginCode[] {
  if (!Array.isArray(plugins)) return [];
  return plugins.flatMap((entry) =>
    typeof entry?.code === "string" ? [{ name: String(entry.name), code: entry.code }] : [],
  );
}

/** Which code may run, by its exact text. A name or a source proves nothing. */
export class Consent {
  /** Shows code to the user, and resolves to their answer. Until one is set, the answer is no. */
  ask: (plugins: PluginCode[]) => Promise<boolean> = () => Promise.resolve(false);
  readonly #trusted = new Set<string>();

  /** For code that the user wrote here, or that the page ships. */
  trust(code: string): void {
    this.#trusted.add(code);
  }

  /** The plugins that the user has not agreed to. */
  unknownIn(scenario: Scenario): PluginCode[] {
    return codeIn(scenario).filter(({ code }) => !this.#trusted.has(code));
  }

  /** Resolves to the texts that the engine may run. Rejects with an `AbortError` on a no. */
  async require(scenario: Scenario): Promise<string[]> {
    const unknown = this.unknownIn(scenario);
    if (unknown.length > 0 && !(await this.ask(unknown))) {
      throw new DOMException("The code was not run, so nothing has changed.", "AbortError");
    }
    for (const { code } of unknown) this.trust(code);
    return codeIn(scenario).map(({ code }) => code);
  }
}
