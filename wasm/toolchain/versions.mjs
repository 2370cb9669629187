/** The Emscripten that conda or emsdk installs. */
export const EMSCRIPTEN = "4.0.9";

/** Other releases of clang-format lay code out differently. */
export const CLANG_TOOLS = 21;
