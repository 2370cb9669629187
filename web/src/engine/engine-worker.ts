import { javaScriptHost } from "../plugins/host.ts";
import { RefusalError, type EngineClient } from "./client.ts";
import { startEngine } from "./loader.ts";
import type { Request } from "./protocol.ts";
import { answerCalls } from "./remote.ts";

let engine: Promise<EngineClient> | undefined;
const allowedCode = new Set<string>();
const host = javaScriptHost((code) => allowedCode.has(code));

answerCalls<Request>(async ({ op, ...takes }) => {
  try {
    const client = await (engine ??= startEngine());
    if ("allowedCode" in takes && takes.allowedCode?.length) {
      for (const code of takes.allowedCode) allowedCode.add(code);
      client.setPluginHost(host);
    }
    return client.request(op, takes);
  } catch (error) {
    if (!(error instanceof RefusalError)) engine = undefined;
    throw error;
  }
});
