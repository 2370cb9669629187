#include "base/symbol.h"

#include <array>
#include <mutex>
#include <unordered_set>

#include "base/short_text.h"

namespace schedscope {

Symbol::Symbol(std::string_view text) {
  if (text.empty()) return;
  // One table for the process, so that worlds can share objects. It lives until exit.
  static std::unordered_set<std::string, TextHash, std::equal_to<>> table;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  // Manifests repeat a few words, which are found here with no hashing.
  static std::array<const std::string*, 256> recent;
  const auto ends = static_cast<unsigned char>(text.front() + 5 * text.back() + 31 * text.size());
  const std::string*& guess = recent[ends];
  if (!guess || !is_same_text(*guess, text)) {
    const auto found = table.find(text);
    guess = found != table.end() ? &*found : &*table.emplace(text).first;
  }
  text_ = guess;
}

Symbol::Symbol(const char* text) : Symbol(std::string_view(text)) {}

}  // namespace schedscope
