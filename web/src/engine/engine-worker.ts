import { RefusalError, type EngineClient } from "./client.ts";
import { startEngine } from "./loader.ts";
import type { Request } from "./protocol.ts";
import { answerCalls } from "./remote.ts";

let engine: Promise<EngineClient> | undefined;

answerCalls<Request>(async ({ op, ...takes }) => {
  try {
    return (await (engine ??= startEngine())).request(op, takes);
  } catch (error) {
    if (!(error instanceof RefusalError)) engine = undefined;
    throw error;
  }
});
