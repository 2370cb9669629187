#include "base/symbol.h"

#include <deque>
#include <mutex>
#include <utility>
#include <vector>

#include "base/short_text.h"

namespace schedscope {
namespace {

// Open addressing, so that most lookups read one slot and one text.
class SymbolTable {
 public:
  const std::string* intern(std::string_view text) {
    const std::size_t hash = TextHash()(text);
    Slot& slot = slot_for(hash, text);
    if (slot.text) return slot.text;
    slot = {hash, &texts_.emplace_back(text)};
    if (texts_.size() > slots_.size() / 2) {
      for (const Slot& old : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
        if (old.text) slot_for(old.hash, *old.text) = old;
      }
    }
    return &texts_.back();
  }

 private:
  struct Slot {
    std::size_t hash = 0;
    const std::string* text = nullptr;
  };

  Slot& slot_for(std::size_t hash, std::string_view text) {
    for (std::size_t at = hash;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (!slot.text || (slot.hash == hash && is_same_text(*slot.text, text))) return slot;
    }
  }

  std::deque<std::string> texts_;
  std::vector<Slot> slots_ = std::vector<Slot>(1024);
};

}  // namespace

Symbol::Symbol(std::string_view text) {
  if (text.empty()) return;
  // One table for the process, so that worlds can share objects. It lives until exit.
  static SymbolTable table;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  text_ = table.intern(text);
}

Symbol::Symbol(const char* text) : Symbol(std::string_view(text)) {}

std::size_t TextHash::operator()(std::string_view text) const {
  std::uint64_t hash = text.size();
  const auto mix = [&](std::uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32U;
  };
  for (; text.size() >= 8; text.remove_prefix(8)) mix(eight_bytes_at(&text.front()));
  std::uint64_t tail = 0;
  for (const char letter : text) tail = tail << 8U | static_cast<unsigned char>(letter);
  mix(tail);
  return static_cast<std::size_t>(hash);
}

}  // namespace schedscope
