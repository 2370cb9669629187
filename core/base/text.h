#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/symbol.h"

namespace schedscope {

inline void append(std::string& out, std::string_view part) { out += part; }
inline void append(std::string& out, Symbol part) { out += part.view(); }
inline void append(std::string& out, char part) { out += part; }
template <std::integral Number>
void append(std::string& out, Number part) {
  out += std::to_string(part);
}

// Stands in for std::format, which would add 115 kB to the compressed engine.
template <class... Parts>
std::string cat(const Parts&... parts) {
  std::string out;
  (append(out, parts), ...);
  return out;
}

template <class Range>
std::string join(const Range& parts, std::string_view separator) {
  std::string out;
  bool first = true;
  for (const auto& part : parts) {
    if (!first) out += separator;
    append(out, part);
    first = false;
  }
  return out;
}

// At most `bytes` of it, ending on a whole character.
std::string_view utf8_prefix(std::string_view text, std::size_t bytes);
// In double quotes, and cut short if it is long: for showing users their own text.
std::string quote(std::string_view text);
std::vector<std::string_view> split(std::string_view text, std::string_view separator);
std::string lower_case(std::string_view text);
// Decimal with an optional sign, within int64.
std::optional<std::int64_t> parse_integer(std::string_view text);
// The candidate that `word` is most likely a slip for, if any is close.
std::optional<std::string_view> closest_word(std::string_view word,
                                             std::span<const std::string_view> candidates);

}  // namespace schedscope
