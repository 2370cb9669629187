#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/symbol.h"

namespace schedscope {

// One argument of `cat`: some text, a character or an integer.
class TextPart {
 public:
  template <std::convertible_to<std::string_view> Text>
  explicit TextPart(const Text& text) : TextPart(text, 0) {}
  explicit TextPart(Symbol text) : TextPart(text.view(), 0) {}
  explicit TextPart(const char& letter) : TextPart({&letter, 1}, 0) {}
  template <std::signed_integral Number>
  explicit TextPart(Number number) : size_(number < 0 ? kNegative : kPositive), number_(number) {}
  template <std::unsigned_integral Number>
  explicit TextPart(Number number) : size_(kPositive), number_(number) {}

  using Digits = std::array<char, 20>;
  // A number is spelt in `room`.
  std::string_view view(Digits& room) const;

 private:
  static constexpr std::size_t kPositive = SIZE_MAX;
  static constexpr std::size_t kNegative = SIZE_MAX - 1;
  TextPart(std::string_view text, int /*tag*/) : text_(text.data()), size_(text.size()) {}

  const char* text_ = nullptr;
  std::size_t size_;
  std::uint64_t number_ = 0;
};

std::string concatenate(std::initializer_list<TextPart> parts);

// Not inline, so that each of a thousand callers only passes a few words.
template <class... Parts>
[[gnu::noinline]] std::string concatenate_each(Parts... parts) {
  return concatenate({TextPart(parts)...});
}

// One word each, and one type for literals of all lengths.
template <class Part>
using PassedPart = std::conditional_t<std::is_array_v<Part> || sizeof(Part) <= sizeof(void*),
                                      std::decay_t<const Part>, const Part&>;

// Stands in for std::format, which would add 115 kB to the compressed engine.
template <class... Parts>
[[gnu::always_inline]] inline std::string cat(const Parts&... parts) {
  return concatenate_each<PassedPart<Parts>...>(parts...);
}

template <class Range>
std::string join(const Range& parts, std::string_view separator) {
  std::string out;
  bool first = true;
  for (const auto& part : parts) {
    out += cat(first ? "" : separator, part);
    first = false;
  }
  return out;
}

// At most `bytes` of it, ending on a whole character.
std::string_view utf8_prefix(std::string_view text, std::size_t bytes);
// In double quotes, and cut short if it is long: for showing users their own text.
std::string quote(std::string_view text);
std::vector<std::string_view> split(std::string_view text, std::string_view separator);
// Whether `word` is among `words`, which are separated by spaces.
bool has_word(std::string_view words, std::string_view word);
std::string lower_case(std::string_view text);
// Decimal with an optional sign, within int64.
std::optional<std::int64_t> parse_integer(std::string_view text);
// The candidate that `word` is most likely a typo for, if any is close.
std::optional<std::string_view> closest_word(std::string_view word,
                                             std::span<const std::string_view> candidates);

}  // namespace schedscope
