// The engine's Worker on a thread of Node's, whose port has the same two members as a Worker's scope.
import { parentPort } from "node:worker_threads";

Object.assign(globalThis, { self: parentPort });
await import("../../engine/engine-worker.ts");
