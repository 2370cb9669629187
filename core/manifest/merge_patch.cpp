#include "manifest/merge_patch.h"

#include <nlohmann/json.hpp>

namespace schedscope {

Json merge_patch_between(const Json& before, const Json& after) {
  Json patch = Json::object();
  for (const auto& [key, old] : before.items()) {
    if (!old.is_null() && json_at(after, {key}).is_null()) patch[key] = nullptr;
  }
  for (const auto& [key, now] : after.items()) {
    const Json& old = json_at(before, {key});
    if (now.is_object() && (old.is_object() || old.is_null())) {
      if (Json inner = merge_patch_between(old, now); !inner.empty()) patch[key] = std::move(inner);
    } else if (old != now) {
      patch[key] = now;
    }
  }
  return patch;
}

}  // namespace schedscope
