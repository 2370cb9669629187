import { readKeptFields } from "../../web/src/input/read-any-size.ts";
import { newEngine } from "../support/engines.mjs";

const engine = newEngine();

/** Puts a question that only the command line and the page offer, without starting either. */
export async function ask(content, operation, takes) {
  const { scenario } = await readKeptFields([{ content }]);
  await engine.request("openCase", { case: "input", scenario });
  return engine.request(operation, { case: "input", ...takes });
}
