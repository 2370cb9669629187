#pragma once

#include <string_view>

namespace schedscope {

// The reader puts these in place of the values that kept_fields.txt does not name. Equal values get
// equal stand-ins, and that is all that can be known of them.
inline bool is_stand_in(std::string_view text) { return text.starts_with("(removed"); }
inline bool stands_for_number(std::string_view text) { return text.starts_with("(removed number"); }
// The value did not have the form that the list gives for its field.
inline bool is_malformed(std::string_view text) {
  return text.find("malformed") != std::string_view::npos;
}
// Of a field of a dump that has only its name left.
inline constexpr std::string_view kBlankStandIn = "(removed)";

// On a template: the hash that names its ReplicaSet, where it follows from values that are gone.
inline constexpr const char* kNameSeed = "schedscope.dev/name-seed";

}  // namespace schedscope
