// Between JSON text and trees. Keys, plain text and small numbers are nearly all of a manifest, and
// are read and written here for speed (docs/performance.md); the library does the other scalars.

#include <nlohmann/json.hpp>

#include "base/errors.h"
#include "base/json_writer.h"
#include "manifest/json_cursor.h"
#include "manifest/json_slices.h"

namespace schedscope {
namespace {

// Half of a UTF-16 pair, as a cut-off emoji leaves, becomes U+FFFD, which is what Go makes of it.
std::string without_lone_surrogates(std::string text) {
  const auto is_half = [&](std::size_t at, std::string_view second_digits) {
    return at + 6 <= text.size() && lower_case(text.substr(at, 3)) == "\\ud" &&
           second_digits.find(text[at + 3]) != std::string_view::npos;
  };
  for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    if (is_half(at, "89abAB") && is_half(at + 6, "cdefCDEF")) {
      at += 6;
    } else if (is_half(at, "89abcdefABCDEF")) {
      text.replace(at, 6, "\\ufffd");
    }
  }
  return text;
}

Json parse_scalar(std::string_view text) {
  const std::string repaired = without_lone_surrogates(std::string(text));
  Json value = Json::parse(repaired.data(), repaired.data() + repaired.size(), nullptr, false);
  if (value.is_discarded()) throw InputError(Reason("Json.InvalidValue"));
  return value;
}

Json read_word(std::string_view word) {
  if (word == "true" || word == "false") return word == "true";
  if (word == "null") return nullptr;
  const bool is_plain = word == "0" || (word[0] >= '1' && word[0] <= '9');
  const auto number = is_plain ? parse_integer(word) : std::nullopt;
  return number ? Json(*number) : parse_scalar(word);
}

std::string read_string(JsonCursor& cursor) {
  const JsonCursor::Quoted quoted = cursor.take_string();
  if (quoted.is_plain) return std::string(quoted.inner());
  return std::move(parse_scalar(quoted.text).get_ref<std::string&>());
}

Json read_tree(JsonCursor& cursor, int depth) {
  // Defaulting may add a few levels to what was within the limit.
  if (depth > 2 * kDeepestNesting) JsonCursor::fail_as_too_deep();
  if (cursor.peek() == '"') return read_string(cursor);
  if (cursor.accept('[')) {
    Json list(Json::value_t::array);
    auto& items = list.get_ref<Json::array_t&>();
    cursor.each_part(']', [&] { items.push_back(read_tree(cursor, depth + 1)); });
    return list;
  }
  if (!cursor.accept('{')) return read_word(cursor.take_value());
  Json map(Json::value_t::object);
  auto& members = map.get_ref<Json::object_t&>();
  cursor.each_part('}', [&] {
    std::string key = read_string(cursor);
    cursor.expect(':');
    members.insert_or_assign(members.end(), std::move(key), read_tree(cursor, depth + 1));
  });
  return map;
}

void write_json(JsonWriter& out, const Json& value) {
  if (value.is_string()) {
    out.value(value.get_ref<const std::string&>());
  } else if (value.is_object()) {
    out.object([&] {
      for (const auto& [key, member] : value.get_ref<const Json::object_t&>())
        write_json(out.key(key), member);
    });
  } else if (value.is_array()) {
    out.array(value.get_ref<const Json::array_t&>(),
              [&](const Json& item) { write_json(out, item); });
  } else if (value.is_number_integer() && !value.is_number_unsigned()) {
    out.value(value.get<std::int64_t>());
  } else if (value.is_boolean()) {
    out.value(value.get<bool>());
  } else {
    out.raw(value.dump());
  }
}

}  // namespace

Json parse_json(std::string_view text) {
  JsonCursor cursor(text);
  Json value = read_tree(cursor, 0);
  if (!cursor.is_at_end()) JsonCursor::fail();
  return value;
}

const Json& json_at(const Json& json, std::initializer_list<std::string_view> path) {
  static const Json none;
  const Json* place = &json;
  for (const std::string_view key : path) {
    const auto found = place->find(key);
    if (found == place->end()) return none;
    place = &*found;
  }
  return *place;
}

void dismantle(Json& value) {
  if (value.is_object()) {
    auto& members = value.get_ref<Json::object_t&>();
    for (auto& [key, member] : members) dismantle(member);
    members.clear();
  } else if (value.is_array()) {
    auto& items = value.get_ref<Json::array_t&>();
    for (Json& item : items) dismantle(item);
    items.clear();
  }
}

std::string json_text(const Json& value) {
  JsonWriter out;
  write_json(out, value);
  return out.take();
}

}  // namespace schedscope
