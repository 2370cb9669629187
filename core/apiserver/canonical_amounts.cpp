#include "apiserver/canonical_amounts.h"

#include <nlohmann/json.hpp>

#include "api/quantity.h"
#include "apiserver/kinds.h"
#include "manifest/resource_lists.h"

namespace schedscope {
namespace {

constexpr std::string_view kLimitFields = "min max default defaultRequest maxLimitRequestRatio";

void make_canonical(Json& value) {
  const std::string text = value.is_string() ? value.get<std::string>() : json_text(value);
  const auto amount = Quantity::parse(text);
  if (amount && !amount->is_capped()) value = format_canonical(*amount, text.ends_with('i'));
}

// `lists` names the fields that hold amounts.
void make_amounts_canonical(Json& value, std::string_view lists) {
  for (auto at = value.begin(); at != value.end(); ++at) {
    if (!at->is_structured()) continue;
    make_amounts_canonical(*at, lists);
    if (!value.is_object() || !has_word(lists, at.key())) continue;
    for (Json& amount : *at) {
      if (amount.is_primitive()) make_canonical(amount);
    }
  }
}

}  // namespace

Json with_canonical_amounts(Json manifest) {
  const Json& kind = json_at(manifest, {"kind"});
  // What a custom kind's fields mean is not known.
  if (kind.is_string() && !rules_for(Symbol(kind.get<std::string>())).api_versions.empty())
    make_amounts_canonical(manifest, kind == "LimitRange" ? kLimitFields : kResourceListFields);
  return manifest;
}

}  // namespace schedscope
