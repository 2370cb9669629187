#include "manifest/json_slices.h"

#include "base/errors.h"
#include "manifest/json_cursor.h"

namespace schedscope {
namespace {

JsonMember take_member(JsonCursor& cursor) {
  const std::string_view key = cursor.take_string().inner();
  cursor.expect(':');
  return {key, cursor.take_value()};
}

}  // namespace

std::vector<JsonMember> json_members(std::string_view object) {
  JsonCursor cursor(object);
  if (!cursor.accept('{')) throw InputError(Reason("Json.NotAMap"));
  std::vector<JsonMember> members;
  members.reserve(6);
  cursor.each_part('}', [&] { members.push_back(take_member(cursor)); });
  return members;
}

std::vector<std::string_view> json_elements(std::string_view array) {
  JsonCursor cursor(array);
  if (!cursor.accept('[')) throw InputError(Reason("Json.NotAList"));
  std::vector<std::string_view> elements;
  cursor.each_part(']', [&] { elements.push_back(cursor.take_value()); });
  return elements;
}

std::string_view json_member(std::string_view object, std::string_view key) {
  JsonCursor cursor(object);
  for (bool more = cursor.accept('{'); more && cursor.peek() == '"'; more = cursor.accept(',')) {
    if (const JsonMember member = take_member(cursor); member.key == key) return member.value;
  }
  return {};
}

std::string text_at(std::string_view json, std::initializer_list<std::string_view> path) {
  for (const std::string_view key : path) json = json_member(json, key);
  return json.starts_with('"') ? parse_json(json).get<std::string>() : "";
}

}  // namespace schedscope
