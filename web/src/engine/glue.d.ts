// The module that Emscripten writes for `wasm/bindings.cpp`.
import type { EngineHandle } from "./client.ts";

interface Options {
  instantiateWasm(
    imports: WebAssembly.Imports,
    receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
  ): object;
  locateFile(name: string): string;
}

export default function instantiate(options: Options): Promise<{ Engine: new () => EngineHandle }>;
