// Takes out of a value whatever the API server would drop, or would fill in if it were missing.

#include "manifest/stored_form.h"

#include <nlohmann/json.hpp>

#include "api/quantity.h"
#include "base/text.h"
#include "manifest/defaults.h"

namespace schedscope {
namespace {

// Their keys are the user's, so none has a default.
constexpr std::string_view kFreeMaps =
    "labels annotations nodeSelector matchLabels volumeAttributes options parameters";
constexpr std::string_view kQuantityMaps = "requests limits overhead";
// Anywhere else `{}` is stored, and differs from nothing: think of a selector.
constexpr std::string_view kSameWhenEmpty = "metadata status resources emptyDir";

bool is_empty_text(const Json& value) {
  return value.is_string() && value.get_ref<const std::string&>().empty();
}

bool is_as_good_as_absent(const std::string& key, const Json& value) {
  if (value.is_object()) {
    return value.empty() && (has_word(kSameWhenEmpty, key) || has_word(kFreeMaps, key) ||
                             has_word(kQuantityMaps, key));
  }
  if (is_empty_text(value)) return key != "storageClassName";
  return value.empty() || (key == "divisor" && value == "0+0");
}

// 1, "1" and "1000m" are one amount.
void respell_quantity(Json& value) {
  const auto amount =
      Quantity::parse(value.is_string() ? value.get<std::string>() : json_text(value));
  if (!amount) return;
  const std::int64_t units = amount->units();
  value = cat(units, '+', (Quantity::of_units(units) - amount->rounded_to_millis()).millis());
}

// `name` is the key that holds `json`, or the list that it is in.
void reduce_to_stored(Json& json, std::string_view name) {
  if (json.is_array()) {
    for (Json& item : json) reduce_to_stored(item, name);
  }
  if (!json.is_object() || has_word(kFreeMaps, name)) return;
  // The older name of the same field.
  if (name == "spec" && json.contains("serviceAccount")) {
    json.emplace("serviceAccountName", json["serviceAccount"]);
    json.erase("serviceAccount");
  }
  for (auto at = json.begin(); at != json.end();) {
    const std::string& key = at.key();
    if (has_word(kQuantityMaps, name) || has_word("sizeLimit divisor", key)) respell_quantity(*at);
    reduce_to_stored(*at, key);
    const bool is_idle = is_as_good_as_absent(key, *at) || repeats_default(json, name, key);
    at = is_idle ? json.erase(at) : std::next(at);
  }
}

}  // namespace

Json stored_form(Json value, std::string_view name) {
  reduce_to_stored(value, name);
  const bool is_blank =
      is_empty_text(value) ? name != "storageClassName" : value.is_array() && value.empty();
  return is_blank ? Json() : value;
}

}  // namespace schedscope
