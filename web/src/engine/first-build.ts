// The build of the engine that a bundle starts with. It is `#engine/full` too, except in the embed.
export * from "#engine/compile";
export { default as instantiate } from "#engine/glue";
