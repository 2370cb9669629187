// web/build/embed.mjs resolves it to the size-tuned engine.
declare module "#engine/bytes" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
