// Runs the command line on shapes of input at one size and at ten times that size.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { measureCommand } from "./command-usage.mjs";

const SMALLEST = 3;

/**
 * Prints a table for the shapes that the arguments name, or for all; `--scale` multiplies each size.
 * A shape has `input(n)`, the `command` that is run on it, and the smaller `size`.
 */
export function printGrowth(shapes) {
  const { values, positionals } = parseArgs({
    options: { scale: { type: "string", default: "1" } },
    allowPositionals: true,
  });
  const names = positionals.length > 0 ? positionals : Object.keys(shapes);
  const unknown = names.find((name) => !Object.hasOwn(shapes, name));
  if (unknown) throw new Error(`"${unknown}" is none of ${Object.keys(shapes).join(", ")}`);
  const folder = mkdtempSync(join(tmpdir(), "schedscope-bench-"));
  try {
    const file = join(folder, "input.json");
    const rows = names.map((name) => [name, growthOf(shapes[name], Number(values.scale), file)]);
    console.table(Object.fromEntries(rows));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function growthOf({ input, command, size }, scale, file) {
  const n = Math.round(size * scale);
  const [startUp, small, large] = [SMALLEST, n, 10 * n].map((each) => {
    writeFileSync(file, JSON.stringify(input(each)));
    return measureCommand([...command, file]);
  });
  const growth = (figure) =>
    rounded((large[figure] - startUp[figure]) / (small[figure] - startUp[figure]));
  return {
    N: n,
    "CPU s at N": rounded(small.cpuSeconds),
    "at 10 N": rounded(large.cpuSeconds),
    "time grows": growth("cpuSeconds"),
    "MB at N": small.megabytes,
    "MB at 10 N": large.megabytes,
    "memory grows": growth("megabytes"),
    "output grows": rounded(large.output.length / small.output.length),
  };
}

const rounded = (number) => Math.round(number * 10) / 10;
