#include "base/symbol.h"

#include <mutex>
#include <unordered_set>

namespace schedscope {

Symbol::Symbol(std::string_view text) {
  if (text.empty()) return;
  // One table for the process, so that worlds can share objects. It lives until exit.
  static std::unordered_set<std::string, TextHash, std::equal_to<>> table;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const auto found = table.find(text);
  text_ = found != table.end() ? &*found : &*table.emplace(text).first;
}

Symbol::Symbol(const char* text) : Symbol(std::string_view(text)) {}

}  // namespace schedscope
