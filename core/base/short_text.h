#pragma once

// Copying and comparing a word at a time, for texts as short as names and keys. In WebAssembly the
// C library is slower at these, and its copy even leaves the module. See docs/performance.md.

#include <cstdint>
#include <cstring>
#include <string_view>

namespace schedscope {

inline std::uint64_t eight_bytes_at(const char* at) {
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  return word;
}

inline void copy_text(std::string_view text, char* to) {
  const std::size_t size = text.size();
  const auto copy_ends = [&](std::size_t width) {
    std::memcpy(to, text.data(), width);
    std::memcpy(to + size - width, text.data() + size - width, width);
  };
  if (size > 32) {
    std::memcpy(to, text.data(), size);
  } else if (size >= 16) {
    copy_ends(16);
  } else if (size >= 8) {
    copy_ends(8);
  } else if (size >= 4) {
    copy_ends(4);
  } else if (size > 0) {
    copy_ends(1);
    to[size / 2] = text[size / 2];
  }
}

inline std::size_t common_prefix(std::string_view a, std::string_view b) {
  const std::size_t size = a.size() < b.size() ? a.size() : b.size();
  std::size_t at = 0;
  while (at + 8 <= size && eight_bytes_at(a.data() + at) == eight_bytes_at(b.data() + at)) at += 8;
  while (at < size && a[at] == b[at]) ++at;
  return at;
}

inline bool is_same_text(std::string_view a, std::string_view b) {
  return a.size() == b.size() && common_prefix(a, b) == a.size();
}

// Orders as std::less does.
struct TextLess {
  using is_transparent = void;
  bool operator()(std::string_view a, std::string_view b) const {
    const std::size_t at = common_prefix(a, b);
    return at < b.size() && (at == a.size() ||
                             static_cast<unsigned char>(a[at]) < static_cast<unsigned char>(b[at]));
  }
};

}  // namespace schedscope
