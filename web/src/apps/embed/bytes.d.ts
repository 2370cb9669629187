// web/build/embed.mjs resolves it to the size-tuned engine, packed.
declare module "#engine/bytes" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
