#!/usr/bin/env node
// `kubectl schedscope` is `schedscope explain --live`.
export {};

process.argv.splice(2, process.argv[2] === "explain" ? 1 : 0, "explain", "--live");
await import("./main.ts");
