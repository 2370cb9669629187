#pragma once

namespace schedscope {

// The embed's engine is built from the same source as the others, but for size.
#ifdef SCHEDSCOPE_SMALL
inline constexpr bool kIsSmallBuild = true;
#else
inline constexpr bool kIsSmallBuild = false;
#endif

}  // namespace schedscope
