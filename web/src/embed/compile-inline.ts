import engine from "#engine/bytes";

export function compileEngine(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(engine);
}
