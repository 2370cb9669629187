#pragma once

// Cuts JSON text into its parts without building a tree, so that a scenario of 150,000 pods can
// be parsed one object at a time. The parts are fully checked only when they are parsed.

#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace schedscope {

using Json = nlohmann::json;

struct JsonMember {
  std::string_view key;
  std::string_view value;
};

// These throw InputError: for the wrong type, broken text, or nesting deeper than 100.
std::vector<JsonMember> json_members(std::string_view object);
std::vector<std::string_view> json_elements(std::string_view array);
// Empty if there is no such member, or `object` is not one. It reads no further than it must.
std::string_view json_member(std::string_view object, std::string_view key);
Json parse_json(std::string_view text);
// Reads one string from JSON text, without parsing the rest. Empty if there is none.
std::string text_at(std::string_view json, std::initializer_list<std::string_view> path);

// Null where the path leads nowhere.
const Json& json_at(const Json& json, std::initializer_list<std::string_view> path);
// As Json::dump, but faster.
std::string json_text(const Json& value);
// Empties a parsed tree. The library's destructor is slower: it first moves each node to a list,
// so as not to recurse.
void dismantle(Json& value);

}  // namespace schedscope
