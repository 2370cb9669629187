// web/build/embed.mjs resolves these to the size-tuned engines. Their code is packed.
declare module "#engine/full-bytes" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "#engine/lean-bytes" {
  export { default } from "#engine/full-bytes";
}

declare module "#engine/full-glue" {
  export { default } from "#engine/glue";
}
