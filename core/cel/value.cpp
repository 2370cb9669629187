#include "cel/value.h"

#include <algorithm>

#include "cel/version.h"

namespace schedscope::cel {

std::string_view name_of(Kind kind) {
  constexpr const char* kNames[] = {"any",
                                    "null",
                                    "bool",
                                    "int",
                                    "double",
                                    "string",
                                    "kubernetes.Quantity",
                                    "kubernetes.Semver",
                                    "list",
                                    "map",
                                    "optional_type",
                                    "kubernetes.DRADevice",
                                    "error"};
  return kNames[static_cast<std::size_t>(kind)];
}

Value Value::of_quantity(Quantity amount, bool integral) {
  return {.kind = Kind::Quantity, .integral = integral, .quantity = amount};
}

Value Value::of_text(std::string_view text, Kind kind) {
  return {.kind = kind, .text = std::string(text)};
}

Value Value::of_items(Kind kind, std::vector<Value> items) {
  return {.kind = kind, .items = std::make_shared<const std::vector<Value>>(std::move(items))};
}

const Value* Value::find(const Value& key) const {
  for (std::size_t i = 0; i < items->size(); i += 2) {
    if (equal((*items)[i], key)) return &(*items)[i + 1];
  }
  return nullptr;
}

Quantity exactly(Quantity amount) {
  if (amount.is_capped() || (Quantity() - amount).is_capped()) {
    throw NotModelled{Reason("CelFeature.HugeQuantity")};
  }
  return amount;
}

int compare_quantities(Quantity a, Quantity b) {
  if (a != b) return a < b ? -1 : 1;
  exactly(a);
  return 0;
}

bool equal(const Value& a, const Value& b) {
  if (a.kind != b.kind) return a.is_number() && b.is_number() && a.as_double() == b.as_double();
  if (a.is(Kind::Version)) return compare_versions(a.text, b.text) == 0;
  if (a.is(Kind::Quantity)) return compare_quantities(a.quantity, b.quantity) == 0;
  if (!a.items) return a.integer == b.integer && a.real == b.real && a.text == b.text;
  if (!a.is(Kind::Map)) return std::ranges::equal(*a.items, *b.items, equal);
  for (std::size_t i = 0; i < a.items->size(); i += 2) {
    const Value* other = b.find((*a.items)[i]);
    if (!other || !equal((*a.items)[i + 1], *other)) return false;
  }
  return a.items->size() == b.items->size();
}

}  // namespace schedscope::cel
