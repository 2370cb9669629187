import { javaScriptHost } from "./plugins/host.ts";
import { EngineFailure, RefusalError } from "./client.ts";
import { EngineRelay } from "./engine-relay.ts";
import { encodeLargeLoad } from "./large-protocol.ts";
import { startEngine } from "./loader.ts";
import type { Request } from "./protocol.ts";
import { answerCalls } from "./remote.ts";

const engines = new EngineRelay(startEngine);
const allowedCode = new Set<string>();
const host = javaScriptHost((code) => allowedCode.has(code));

answerCalls<Request>((request) =>
  engines.route(request, async (client) => {
    const { op, ...takes } = request;
    try {
      if ("allowedCode" in takes) {
        for (const code of takes.allowedCode ?? []) allowedCode.add(code);
        if (allowedCode.size > 0) client.setPluginHost(host);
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
  }),
);
