import { html, type TemplateResult } from "lit";
import type { LargeOverview } from "../../engine/large-protocol.ts";
import { headings, table } from "../../views/widgets/table.ts";
import { figure } from "../../base/numbers.ts";
import type { Band } from "./grid.ts";
import type { Layer } from "./layers.ts";

export function podsIn({ podCounts }: LargeOverview, { first, nodes }: Omit<Band, "name">): number {
  let pods = 0;
  for (let node = first; node < first + nodes; node++) pods += podCounts[node];
  return pods;
}

/** The heat map in words: how many nodes of each zone have each shade. */
export function zoneTable(overview: LargeOverview, bands: Band[], layer: Layer): TemplateResult {
  const rows = bands.map((band) => {
    const counts = layer.shades.map(() => 0);
    for (const shade of layer.cells.subarray(band.first, band.first + band.nodes)) counts[shade]++;
    return html`<tr>
      <th scope="row">${band.name}</th>
      ${[podsIn(overview, band), band.nodes, ...counts].map((count) => html`<td>${figure(count)}</td>`)}
    </tr>`;
  });
  const head = headings("Zone", "Pods", "Nodes", ...layer.shades.map(({ label }) => label));
  return table(`${layer.title}: nodes by zone`, head, rows, "wide figures");
}
