import type { Control, Json } from "../../engine/scenario.ts";
import { checked } from "../../input/controls/check.ts";
import { InputError } from "../../input/input-error.ts";
import { readInput } from "../../input/read.ts";
import { toYaml } from "../../model/actions/commands.ts";
import { same } from "../../model/kubectl/json.ts";
import { scenarioYaml } from "../../model/sharing/exports.ts";
import { naming } from "../../model/store/release.ts";

/** The top-level field, with the lines that belong to it. */
const BLOCK = /^controls:.*\n(?:(?:(?:#.*)?\n)*(?:[ \t]|-(?=\s)).*\n)*/m;
const COMMENT_LINE = /^[ \t]*#.*\n/gm;

/**
 * An author's YAML with these controls in place of its own. The rest stays as it was written,
 * comments included, wherever that reads the same. Plain manifests become a scenario, which names
 * the `release` that they play on. Throws `InputError`.
 */
export function withControls(text: string, controls: Control[], release?: string): string {
  const given = readInput([{ content: text }]).scenario;
  const { controls: former, ...rest } = given.newestByDefault ? naming(given, release) : given;
  const { scenario } = checked(
    readInput([{ content: controls.length ? { ...rest, controls } : rest }]),
  );
  const block = controls.length > 0 ? toYaml({ controls }) : "";
  const lines = `${text.replaceAll("\r\n", "\n").trimEnd()}\n`;
  const commentsIn = (old: string) =>
    old.match(COMMENT_LINE)?.map((line) => line.trimStart()) ?? [];
  const onItsRelease = release ? { kubernetes: release } : { newestByDefault: true };
  const edits = [
    lines.replace(BLOCK, (old) => commentsIn(old).join("") + block),
    lines + block,
    // Plain manifests join a scenario that is in another document.
    `${lines}---\napiVersion: schedscope/v1\nkind: Scenario\n${toYaml(onItsRelease)}${block}`,
  ];
  const readsTheSame = (content: string) => {
    try {
      return same(
        readInput([{ content }]).scenario as unknown as Json,
        scenario as unknown as Json,
      );
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  return edits.find(readsTheSame) ?? scenarioYaml(scenario);
}
