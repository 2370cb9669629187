import { readDump } from "../../web/src/input/dump.ts";
import { newEngine } from "../support/engines.mjs";

const engine = newEngine();

/** Puts a question that only the command line and the page offer, without starting either. */
export async function ask(content, operation, takes) {
  await engine.request("openCase", { case: "", scenario: readDump([{ content }]).scenario });
  return engine.request(operation, { case: "", ...takes });
}
