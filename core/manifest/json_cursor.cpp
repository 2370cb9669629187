#include "manifest/json_cursor.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "base/errors.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace schedscope {
namespace {

constexpr std::ptrdiff_t kStretch = 64;

// A bit for each byte of a stretch.
struct Marks {
  std::uint64_t quotes = 0;
  std::uint64_t backslashes = 0;
  std::uint64_t opens = 0;
  std::uint64_t closes = 0;
};

// Square and curly brackets differ only in the bit 0x20.
Marks marks_in(const char* stretch) {
  Marks marks;
#ifdef __wasm_simd128__
  for (unsigned at = 0; at < kStretch; at += 16) {
    const auto where = [at](v128_t bytes, char wanted) {
      return std::uint64_t{wasm_i8x16_bitmask(wasm_i8x16_eq(bytes, wasm_i8x16_splat(wanted)))}
             << at;
    };
    const v128_t bytes = wasm_v128_load(stretch + at);
    const v128_t curled = wasm_v128_or(bytes, wasm_i8x16_splat(0x20));
    marks.quotes |= where(bytes, '"');
    marks.backslashes |= where(bytes, '\\');
    marks.opens |= where(curled, '{');
    marks.closes |= where(curled, '}');
  }
#else
  for (unsigned at = 0; at < kStretch; ++at) {
    const auto where = [at](bool found) { return std::uint64_t{found} << at; };
    const auto byte = static_cast<unsigned char>(stretch[at]);
    marks.quotes |= where(byte == '"');
    marks.backslashes |= where(byte == '\\');
    marks.opens |= where((byte | 0x20U) == '{');
    marks.closes |= where((byte | 0x20U) == '}');
  }
#endif
  return marks;
}

// Follows strings from one stretch to the next.
class StringTracker {
 public:
  // The bytes of the next stretch that are outside all strings.
  std::uint64_t outside(const Marks& marks) {
    std::uint64_t escaped = std::exchange(first_is_escaped_, false) ? 1 : 0;
    for (std::uint64_t rest = marks.backslashes & ~escaped; rest != 0;) {
      const std::uint64_t backslash = rest & -rest;
      first_is_escaped_ = backslash << 1U == 0;
      escaped |= backslash << 1U;
      rest &= ~(backslash | escaped);
    }
    // A byte is inside if an odd number of quotes come before it.
    std::uint64_t inside = marks.quotes & ~escaped;
    for (unsigned shift = 1; shift < kStretch; shift *= 2) inside ^= inside << shift;
    if (starts_inside_) inside = ~inside;
    starts_inside_ = inside >> (kStretch - 1U) != 0;
    return ~inside;
  }

 private:
  bool first_is_escaped_ = false;
  bool starts_inside_ = false;
};

}  // namespace

std::string_view JsonCursor::take_value() {
  const char first = peek();
  if (first == '"') return take_string().text;
  const char* const start = at_;
  if (first == '{' || first == '[') {
    pass_container();
  } else {
    const auto ends_word = [](char c) { return c == ',' || c == '}' || c == ']' || is_space(c); };
    while (at_ < end_ && !ends_word(*at_)) ++at_;
  }
  if (at_ == start) fail();
  return {start, at_};
}

JsonCursor::Quoted JsonCursor::take_string() {
  expect('"');
  const char* const start = at_ - 1;
#ifdef __wasm_simd128__
  // Passes over plain bytes, sixteen at a time.
  for (unsigned others = 0; others == 0 && end_ - at_ >= 16;) {
    const v128_t bytes = wasm_v128_load(at_);
    others = wasm_i8x16_bitmask(wasm_v128_or(wasm_i8x16_le(bytes, wasm_i8x16_splat('"')),
                                             wasm_i8x16_eq(bytes, wasm_i8x16_splat('\\'))));
    at_ += std::countr_zero(others | 1U << 16U);
  }
#endif
  bool is_plain = true;
  for (const char* next = at_; next < end_;) {
    const auto letter = static_cast<signed char>(*next++);
    if (letter > '"' && letter != '\\') continue;
    if (letter == '"') {
      at_ = next;
      return {{start, next}, is_plain};
    }
    if (letter == '\\' && next < end_) ++next;
    is_plain &= letter == ' ' || letter == '!';
  }
  fail();
}

void JsonCursor::pass_container() {
  StringTracker strings;
  int depth = 0;
  for (; at_ < end_; at_ += std::min(kStretch, end_ - at_)) {
    std::array<char, kStretch> padded;
    const bool is_last = end_ - at_ < kStretch;
    if (is_last) {
      padded = {};
      std::copy(at_, end_, padded.begin());
    }
    const Marks marks = marks_in(is_last ? padded.data() : at_);
    for (auto rest = (marks.opens | marks.closes) & strings.outside(marks); rest != 0;
         rest &= rest - 1) {
      depth += (marks.opens & rest & -rest) != 0 ? 1 : -1;
      if (depth > kDeepestNesting) fail_as_too_deep();
      if (depth > 0) continue;
      at_ += std::countr_zero(rest) + 1;
      return;
    }
  }
  fail();
}

void JsonCursor::fail() { throw InputError(Reason("Json.Invalid")); }

void JsonCursor::fail_as_too_deep() {
  throw InputError(Reason("Json.TooDeep").with("count", kDeepestNesting));
}

}  // namespace schedscope
