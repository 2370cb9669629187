#include "manifest/resource_lists.h"

#include "manifest/names.h"

namespace schedscope {
namespace {

void warn_of_near_miss(Symbol name, Quantity amount, const Field& field) {
  if (amount.is_capped() || (name == kCpu && amount.millis() == INT64_MAX)) {
    field.warn("Resources.Capped");
  } else if (!field.is_text()) {
    return;
  } else if (name == kCpu && field.text().ends_with('M')) {
    field.warn(Reason("Resources.MillionsOfCores").with("amount", field.text()));
  } else if ((name == kMemory || name == kEphemeralStorage) && field.text().ends_with('m') &&
             amount < Quantity::of_units(1024)) {
    field.warn(Reason("Resources.ThousandthsOfAByte").with("amount", field.text()));
  }
}

void check_whole_pages(std::string_view name, const Field& field) {
  const std::string_view size_text = name.substr(name.find('-') + 1);
  const auto size = Quantity::parse(size_text);
  if (!size || !size->is_whole() || size->units() <= 0) {
    field.refuse(Reason("Resources.NoPageSize").with("resource", name));
  } else if (field.quantity().units() % size->units() != 0) {
    field.refuse(Reason("Resources.PartOfAPage").with("size", size_text));
  }
}

void check_huge_pages_have_company(const ResourceRequirements& asked, const Field& place) {
  bool has_huge_pages = false;
  for (const ResourceList* list : {&asked.requests, &asked.limits}) {
    if (list->find(kCpu) || list->find(kMemory)) return;
    for (const auto& [name, amount] : *list) has_huge_pages |= is_huge_pages(name);
  }
  if (has_huge_pages) place.refuse("Resources.HugePagesAlone");
}

}  // namespace

ResourceList decode_container_list(const Field& map) {
  constexpr std::array<std::string_view, 3> kStandard{"cpu", "memory", "ephemeral-storage"};
  for (const auto& [name, field] : map.entries()) {
    if (name.find('/') != std::string_view::npos) {
      check_qualified_name(name, field);
      if (name.starts_with("requests.")) field.refuse("Resources.QuotaPrefix");
    } else if (name.starts_with("hugepages-")) {
      check_whole_pages(name, field);
    } else if (std::ranges::count(kStandard, name) == 0) {
      field.refuse(Reason("Resources.NotForContainers")
                       .with("resource", name)
                       .with("suggestion", did_you_mean(name, kStandard)));
    }
  }
  return decode_resource_list(map);
}

ResourceList decode_resource_list(const Field& map) {
  ResourceList list;
  for (const auto& [key, field] : map.entries()) {
    const Symbol name(key);
    const Quantity amount = field.quantity().rounded_to_millis();
    if (amount < Quantity()) field.fail("Resources.Negative");
    if (!amount.is_whole() && (name == kPods || is_extended_resource(name))) {
      field.refuse(Reason("Resources.Fractional").with("resource", name));
    }
    warn_of_near_miss(name, amount, field);
    list.set(name, amount);
  }
  return list;
}

ResourceRequirements decode_requirements(const Field& resources) {
  resources.only("requests limits claims");
  ResourceRequirements decoded;
  decoded.limits = decode_container_list(resources["limits"]);
  decoded.requests = decode_container_list(resources["requests"]);
  for (const auto& [name, request] : decoded.requests) {
    const auto limit = decoded.limits.find(name);
    const auto refuse = [&](const Reason& why) { resources["requests"][name.view()].refuse(why); };
    if (limit != request && (is_extended_resource(name) || is_huge_pages(name))) {
      refuse(Reason("Resources.Overcommitted").with("resource", name));
    } else if (limit && request > *limit) {
      refuse(Reason("Resources.RequestAboveLimit")
                 .with("request", format_quantity(name, request))
                 .with("limit", format_quantity(name, *limit)));
    }
  }
  check_huge_pages_have_company(decoded, resources);
  return decoded;
}

ResourceList decode_overhead(const Field& map) {
  ResourceRequirements overhead{decode_container_list(map)};
  check_huge_pages_have_company(overhead, map);
  return std::move(overhead.requests);
}

std::string format_quantity(Symbol resource, Quantity amount) {
  if (resource == kCpu || !amount.is_whole()) return format_millis(amount.millis());
  return format_amount(resource, amount.units());
}

}  // namespace schedscope
