import type { Scenario } from "../../engine/scenario.ts";
import type { Choice } from "../../views/widgets/menu.ts";

/** Says which of the engine's controllers a scenario goes without, since nothing else would. */
export function controllerSummary(all: string[], { controllers = all }: Scenario): string {
  const off = all.filter((name) => !controllers.includes(name));
  if (off.length === 0) return "All controllers on";
  if (off.length === all.length) return "All controllers off";
  return off.length === 1 ? `${off[0]} off` : `${off.length} controllers off`;
}

/** For each controller, the scenario with that one switched. */
export function controllerChoices(
  all: string[],
  scenario: Scenario,
): (Choice & { scenario: Scenario })[] {
  const { controllers: running = all } = scenario;
  return all.map((switched) => ({
    label: `Turn ${switched} ${running.includes(switched) ? "off" : "on"}`,
    scenario: {
      ...scenario,
      controllers: all.filter((name) => running.includes(name) !== (name === switched)),
    },
  }));
}
