#include "api/object.h"

#include "base/rng.h"

namespace schedscope {

std::string Object::uid_text() const {
  if (!given_uid.empty()) return given_uid;
  // Mixing in the key keeps it apart from the uids in a dump that another run exported.
  Rng digits(stable_hash(key) + uid);
  std::string text = "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx";
  for (char& digit : text) {
    if (digit == 'x') digit = "0123456789abcdef"[digits.below(16)];
  }
  return text;
}

std::optional<std::string_view> Object::annotation(std::string_view name) const {
  for (const auto& [held, value] : annotations) {
    if (held == name) return value;
  }
  return std::nullopt;
}

const Condition* find_condition(const std::vector<Condition>& conditions, Symbol type) {
  const auto found = std::ranges::find(conditions, type, &Condition::type);
  return found == conditions.end() ? nullptr : &*found;
}

void set_condition(std::vector<Condition>& conditions, Condition condition) {
  const auto found = std::ranges::find(conditions, condition.type, &Condition::type);
  if (found == conditions.end()) {
    conditions.push_back(std::move(condition));
  } else {
    *found = std::move(condition);
  }
}

}  // namespace schedscope
