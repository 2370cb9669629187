#include "manifest/device_fields.h"

#include <cctype>

#include "cel/expression.h"
#include "manifest/names.h"

namespace schedscope {
namespace {

std::shared_ptr<const cel::Expression> compile_selector(const Field& field) {
  const std::string_view source = field.required().text();
  if (source.size() > std::size_t{10} * 1024) {
    field.fail("Cel.TooLong");
  }
  try {
    auto parsed = std::make_shared<const cel::Expression>(cel::parse(source));
    cel::check_selector(*parsed, field.behaviour().consumable_capacity);
    return parsed;
  } catch (const cel::Refusal& refusal) {
    const auto lines = split(source.substr(0, refusal.offset), "\n");
    const Reason why = Reason("Cel.CompilationFailed")
                           .with("line", lines.size())
                           .with("column", lines.back().size() + 1)
                           .with("why", refusal.why);
    if (!field.document().from_cluster) field.fail(why);
    field.warn(why, Remark::Kind::NotUnderstood);
  } catch (const cel::NotModelled& lack) {
    field.warn(Reason("Cel.SelectorMatchesNothing").with("what", lack.what),
               Remark::Kind::NotUnderstood);
  }
  return nullptr;
}

}  // namespace

std::vector<DeviceSelector> decode_device_selectors(const Field& list) {
  std::vector<DeviceSelector> selectors;
  for (const Field& item : at_most(32, list)) {
    const Field expression = item.only("cel")["cel"].required().only("expression")["expression"];
    selectors.push_back({expression.symbol(), compile_selector(expression)});
  }
  return selectors;
}

std::pair<Symbol, Symbol> decode_property_name(std::string_view text, const Field& place,
                                               Symbol domain) {
  if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
    domain = Symbol(text.substr(0, slash));
    check_dns_subdomain(lower_case(domain.view()), place);
    text.remove_prefix(slash + 1);
  }
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) || c == '_'; };
  if (text.empty() || text.size() > 32 || !std::ranges::all_of(text, is_plain) ||
      (text[0] >= '0' && text[0] <= '9')) {
    place.refuse(Reason("Name.NotAnIdentifier").with("text", text));
  }
  return {domain, Symbol(text)};
}

void check_device_object(const Field& root, std::string_view known) {
  root.only(known);
  const Field version = root["apiVersion"];
  if (!root.behaviour().dynamic_resources) {
    root.warn("Device.TurnedOff");
  } else if (!version.text().ends_with("/v1") && !root.document().from_cluster) {
    version.fail(Reason("Device.VersionNotServed").with("version", version.text()));
  }
}

std::vector<Field> at_most(std::size_t most, const Field& list) {
  std::vector<Field> items = list.items();
  if (items.size() > most && !list.document().from_cluster)
    list.fail(Reason("Field.TooManyItems").with("limit", most));
  return items;
}

Reason exactly_one_of(std::string_view keys) {
  return Reason("Field.ExactlyOneOf").with("keys", split(keys, " "));
}

ResourceList decode_device_amounts(const Field& map) {
  ResourceList amounts;
  for (const auto& [name, amount] : map.entries()) amounts.set(Symbol(name), amount.quantity());
  return amounts;
}

std::optional<TaintEffect> decode_device_effect(const Field& effect) {
  constexpr std::optional<TaintEffect> kEffects[] = {TaintEffect::NoSchedule,
                                                     TaintEffect::NoExecute, std::nullopt};
  return kEffects[effect.required().choice({"NoSchedule", "NoExecute", "None"})];
}

BindingConditions decode_binding_conditions(const Field& owner) {
  std::vector<Symbol> seen;
  const auto decode_types = [&](const Field& list) {
    for (const Field& item : at_most(4, list)) {
      if (std::ranges::count(seen, item.symbol()) > 0) item.refuse("DeviceClaim.RepeatedName");
      seen.push_back(decode_key(item));
    }
    return list.symbols();
  };
  BindingConditions conditions{decode_types(owner["bindingConditions"]),
                               decode_types(owner["bindingFailureConditions"])};
  if (conditions.ready.empty() != conditions.failed.empty())
    owner.refuse("Device.HalfOfBindingConditions");
  return conditions;
}

}  // namespace schedscope
