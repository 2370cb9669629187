// Gives a file to `runScenario`, and prints the length of the report as JSON. For other benchmarks.
import { readFileSync } from "node:fs";
import { InputError, runScenario } from "schedscope";

try {
  const { trace, ...rest } = await runScenario(readFileSync(process.argv[2]));
  console.log(trace.reduce((sum, record) => sum + lengthOf(record), lengthOf(rest)));
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}

function lengthOf(value) {
  return JSON.stringify(value).length + 1;
}
