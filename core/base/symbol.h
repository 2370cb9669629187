#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace schedscope {

// An interned string: copying and comparing for equality cost one word. The default is "".
// Symbols order by their text, so the order in which they were made never shows.
class Symbol {
 public:
  Symbol() = default;
  explicit Symbol(std::string_view text);
  explicit Symbol(const char* text);

  std::string_view view() const { return text_ ? std::string_view(*text_) : std::string_view(); }
  std::string str() const { return std::string(view()); }
  const char* c_str() const { return text_ ? text_->c_str() : ""; }
  bool empty() const { return text_ == nullptr; }
  // Differs from run to run: for lookups only.
  std::uintptr_t address() const { return reinterpret_cast<std::uintptr_t>(text_); }

  friend bool operator==(Symbol a, Symbol b) { return a.text_ == b.text_; }
  friend bool operator==(Symbol a, std::string_view b) { return a.view() == b; }
  friend bool operator<(Symbol a, Symbol b) { return a.text_ != b.text_ && a.view() < b.view(); }

 private:
  const std::string* text_ = nullptr;
};

inline std::size_t mix_hash(std::size_t seed, Symbol symbol) {
  return ((seed ^ (seed >> 15U)) + (symbol.address() >> 2U)) * 0x9E3779B1U;
}

// Hashes an array or other range of symbols.
struct SymbolsHash {
  template <class Range>
  std::size_t operator()(const Range& symbols) const {
    std::size_t seed = 0;
    for (const Symbol symbol : symbols) seed = mix_hash(seed, symbol);
    return seed;
  }
};

// Lets a hash table of std::string be searched with a string_view.
struct TextHash : std::hash<std::string_view> {
  using is_transparent = void;
};

}  // namespace schedscope

template <>
struct std::hash<schedscope::Symbol> {
  std::size_t operator()(schedscope::Symbol symbol) const { return mix_hash(0, symbol); }
};
