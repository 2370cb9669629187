import type { KnownRelease } from "./protocol.ts";

declare const SCHEDSCOPE_RELEASES: KnownRelease[];

/** Newest first, for a page that names them before an engine runs. The site's build asks the engine. */
export const RELEASES = SCHEDSCOPE_RELEASES;
