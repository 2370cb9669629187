/** The Emscripten that conda or emsdk installs. */
export const EMSCRIPTEN = "4.0.9";

/** Other releases of clang-format lay code out differently, and earlier ones of clang-tidy are slower. */
export const CLANG_TOOLS = 22;
