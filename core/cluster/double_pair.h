#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace schedscope {

// Two doubles that are worked on at once where there is SIMD. Each is rounded as it would be alone.
using DoublePair = double __attribute__((vector_size(16)));

inline DoublePair pair_of(std::int64_t first, std::int64_t second) {
  return DoublePair{static_cast<double>(first), static_cast<double>(second)};
}
inline DoublePair widened(float first, float second) {
  using FloatPair = float __attribute__((vector_size(8)));
  return __builtin_convertvector((FloatPair{first, second}), DoublePair);
}
inline DoublePair firsts(DoublePair a, DoublePair b) { return DoublePair{a[0], b[0]}; }
inline DoublePair seconds(DoublePair a, DoublePair b) { return DoublePair{a[1], b[1]}; }
inline DoublePair lesser(DoublePair a, DoublePair b) { return b < a ? b : a; }
inline DoublePair greater(DoublePair a, DoublePair b) { return a < b ? b : a; }

// A bit for each of the two in which `a` is greater.
inline unsigned where_greater(DoublePair a, DoublePair b) {
#ifdef __wasm_simd128__
  return wasm_i64x2_bitmask(std::bit_cast<v128_t>(a > b));
#else
  return (a[0] > b[0] ? 1U : 0U) | (a[1] > b[1] ? 2U : 0U);
#endif
}

inline DoublePair rounded_down(DoublePair pair) {
#if __has_builtin(__builtin_elementwise_floor)
  return __builtin_elementwise_floor(pair);
#else
  return DoublePair{std::floor(pair[0]), std::floor(pair[1])};
#endif
}

}  // namespace schedscope
