import { javaScriptHost } from "../plugins/host.ts";
import { EngineFailure, RefusalError, type EngineClient } from "./client.ts";
import { encodeLargeLoad } from "./large-protocol.ts";
import { startEngine } from "./loader.ts";
import type { Request } from "./protocol.ts";
import { answerCalls } from "./remote.ts";

let engine: Promise<EngineClient> | undefined;
const allowedCode = new Set<string>();
const host = javaScriptHost((code) => allowedCode.has(code));

answerCalls<Request>(async ({ op, ...takes }) => {
  const client = await (engine ??= startEngine()).catch((error: unknown) => {
    engine = undefined; // The network may be back for the next call.
    throw error;
  });
  try {
    if ("allowedCode" in takes && takes.allowedCode?.length) {
      for (const code of takes.allowedCode) allowedCode.add(code);
      client.setPluginHost(host);
    }
    return "packed" in takes
      ? client.requestEncoded(await encodeLargeLoad(takes))
      : client.request(op, takes);
  } catch (error) {
    // Whatever else goes wrong, such as a reply too long for a string, ends this Worker.
    throw error instanceof RefusalError || error instanceof EngineFailure
      ? error
      : new EngineFailure(error);
  }
});
