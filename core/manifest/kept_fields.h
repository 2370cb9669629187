#pragma once

// The list in kept_fields.txt, which explains its own syntax.

#include <string_view>
#include <vector>

namespace schedscope {

struct KeptField {
  std::string_view name;  // It may end in *.
  // What follows the name, such as ":Type" or "=pattern". Empty if the value is kept as it is.
  std::string_view rule;
  bool is_for_checks = false;  // An object from a cluster may have lost it.
};

// With those that the type takes from others. Empty if there is no such type.
const std::vector<KeptField>& kept_fields_of(std::string_view type);
// Null if the type does not have the field.
const KeptField* kept_field(std::string_view type, std::string_view field);

}  // namespace schedscope
