#pragma once

// Plays the rules of `rule_table.h` on a manifest.

#include "manifest/field.h"

namespace schedscope {

// What an object was before an update.
struct Former {
  const Json* json = nullptr;  // Null for a new object.
  // It came from a cluster, and the reader has dropped fields of it, so only changes are judged.
  bool is_dumped = false;
  // A manifest replaces a dumped object, so a field that one of them lacks is no change.
  bool is_replaced = false;
};

void set_kind_defaults(Symbol kind, const Field& root, const Former& former = {});
void check_fields(Symbol kind, const Field& root, const Former& former = {});
// What holds for every kind.
void check_metadata(const Field& root, const Former& former = {});

// Whether an API server would store the same for both. `name` is the field that holds them.
bool means_the_same(const Json& a, const Json& b, std::string_view name);
// Refuses `after` if the field at `keys` differs from the one in `before`.
void refuse_change(const Json& before, const Field& after,
                   std::initializer_list<std::string_view> keys);

}  // namespace schedscope
