// How a run's cost grows: `node tests/bench/growth.mjs [--scale X] [SHAPE...]`. Needs `npm run build`.
import { printGrowth } from "./growth-table.mjs";
import { SCENARIO_SHAPES } from "./scenario-shapes.mjs";

printGrowth(SCENARIO_SHAPES);
