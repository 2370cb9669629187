#pragma once

// The embed's engine is built from the same source as the others, but for size.

#ifdef SCHEDSCOPE_SMALL
// For a thin function with hundreds of callers. Inlined, it is quicker, but in WebAssembly each
// caller then spends some thirty bytes on laying out a string_view or a string.
#define SCHEDSCOPE_THIN [[gnu::noinline]]
#else
#define SCHEDSCOPE_THIN
#endif

namespace schedscope {

#ifdef SCHEDSCOPE_SMALL
inline constexpr bool kIsSmallBuild = true;
#else
inline constexpr bool kIsSmallBuild = false;
#endif

}  // namespace schedscope
