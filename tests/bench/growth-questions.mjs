// How each question's cost grows: `node tests/bench/growth-questions.mjs [--scale X] [SHAPE...]`.
// Needs `npm run build`.
import { printGrowth } from "./growth-table.mjs";
import { QUESTION_SHAPES } from "./question-shapes.mjs";

printGrowth(QUESTION_SHAPES);
