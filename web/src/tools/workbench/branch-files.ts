import { html, nothing } from "lit";
import type { Branch } from "../../model/store/work.ts";
import { download } from "../../views/widgets/download.ts";
import { scenarioYaml } from "../../model/sharing/exports.ts";

/** Offers each branch of work that cannot be played as a scenario file. */
export function branchFiles(branches: Branch[]) {
  if (branches.length === 0) return nothing;
  return html`<ul aria-label="Branches to download">
    ${branches.map(({ name, scenario }, index) => {
      const save = () => download(`branch-${index + 1}.scenario.yaml`, scenarioYaml(scenario));
      return html`<li>
        <button type="button" class="link" @click=${save}>Download the branch “${name}”</button>
      </li>`;
    })}
  </ul>`;
}
