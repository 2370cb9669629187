#include "base/text.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <numeric>

#include "base/short_text.h"

namespace schedscope {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j] ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string_view TextPart::view(Digits& room) const {
  if (size_ < kNegative) return {text_, size_};
  char* const end = room.data() + room.size();
  char* at = end;
  for (auto rest = size_ == kNegative ? -number_ : number_; rest > 0 || at == end; rest /= 10) {
    *--at = static_cast<char>('0' + rest % 10);
  }
  if (size_ == kNegative) *--at = '-';
  return {at, end};
}

std::string concatenate(std::initializer_list<TextPart> parts) {
  TextPart::Digits digits;
  std::size_t size = 0;
  for (const TextPart& part : parts) size += part.view(digits).size();
  std::string out(size, ' ');
  char* at = out.data();
  for (const TextPart& part : parts) {
    const std::string_view text = part.view(digits);
    copy_text(text, at);
    at += text.size();
  }
  return out;
}

namespace {

// The text's size if there is none. Eight bytes at a time: subtracting sets the top bit of a zero.
std::size_t next_space(std::string_view text, std::size_t from) {
  constexpr std::uint64_t kOnes = 0x0101'0101'0101'0101;
  for (; std::endian::native == std::endian::little && from + 8 <= text.size(); from += 8) {
    const std::uint64_t spaces = eight_bytes_at(text.data() + from) ^ (kOnes * ' ');
    if (const std::uint64_t found = (spaces - kOnes) & ~spaces & kOnes * 0x80)
      return from + std::countr_zero(found) / 8;
  }
  while (from < text.size() && text[from] != ' ') ++from;
  return from;
}

}  // namespace

bool has_word(std::string_view words, std::string_view word) {
  if (word.empty()) return false;
  for (std::size_t start = 0; start + word.size() <= words.size(); ++start) {
    const std::size_t end = start + word.size();
    if ((end == words.size() || words[end] == ' ') &&
        is_same_text({words.data() + start, word.size()}, word)) {
      return next_space(word, 0) == word.size();
    }
    start = next_space(words, start);
  }
  return false;
}

std::string_view utf8_prefix(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return text;
  while (bytes > 0 && (static_cast<unsigned char>(text[bytes]) & 0xC0U) == 0x80U) --bytes;
  return text.substr(0, bytes);
}

std::string quote(std::string_view text) {
  const std::string_view shown = utf8_prefix(text, 300);
  return cat('"', shown, shown.size() < text.size() ? "...\"" : "\"");
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (std::size_t at = text.find(separator); at != std::string_view::npos;
       at = text.find(separator)) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  parts.push_back(text);
  return parts;
}

std::string lower_case(std::string_view text) {
  std::string out(text);
  for (char& letter : out) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return out;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

std::optional<std::string_view> closest_word(std::string_view word,
                                             std::span<const std::string_view> candidates) {
  if (word.size() > 100) return std::nullopt;
  const std::string typed = lower_case(word);
  std::optional<std::string_view> best;
  std::size_t best_distance = 2 + word.size() / 5;
  for (const std::string_view candidate : candidates) {
    const std::string known = lower_case(candidate);
    std::size_t distance = edit_distance(typed, known);
    if (distance == 2 && std::ranges::is_permutation(typed, known)) distance = 1;  // Two swapped.
    if (distance < best_distance) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

}  // namespace schedscope
