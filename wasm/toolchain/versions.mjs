/** The Emscripten that conda or emsdk installs. The user's own may be any release from 4 on. */
export const EMSCRIPTEN = "4.0.9";
export const OLDEST_EMSCRIPTEN = 4;

/** Other releases of clang-format lay code out differently. */
export const CLANG_TOOLS = 21;
