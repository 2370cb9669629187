import type { PluginCode } from "../store/consent.ts";
import { drafts } from "./drafts.ts";

/** Plugins that have not been run, each by the name of the one that it would replace. */
export class PluginDrafts {
  readonly #draft: string;

  constructor(draft: string) {
    this.#draft = draft;
  }

  get(key: string): PluginCode | undefined {
    const { [`name:${key}`]: name = key, [`code:${key}`]: code } = drafts.read(this.#draft) ?? {};
    return code === undefined ? undefined : { name, code };
  }

  set(key: string, plugin: PluginCode | undefined): void {
    const [name, code] = [`name:${key}`, `code:${key}`];
    const { [name]: oldName, [code]: oldCode, ...others } = drafts.read(this.#draft) ?? {};
    const fields = { ...others, ...(plugin && { [name]: plugin.name, [code]: plugin.code }) };
    drafts.write(this.#draft, Object.keys(fields).length > 0 ? fields : undefined);
  }
}
