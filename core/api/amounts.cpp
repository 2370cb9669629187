#include "api/amounts.h"

#include <algorithm>
#include <array>
#include <span>

#include "base/text.h"

namespace schedscope {
namespace {

struct DisplayUnit {
  std::int64_t size;
  std::string_view suffix;
  bool takes_decimals = false;
};

// Each list has its largest unit first.
constexpr std::array<DisplayUnit, 1> kCountUnits{{{1, "", true}}};
constexpr std::array<DisplayUnit, 2> kCpuUnits{{{1000, "", true}, {1, "m"}}};
constexpr std::array<DisplayUnit, 9> kByteUnits{{{1LL << 40, "Ti", true},
                                                 {1'000'000'000'000, "T"},
                                                 {1 << 30, "Gi", true},
                                                 {1'000'000'000, "G"},
                                                 {1 << 20, "Mi", true},
                                                 {1'000'000, "M"},
                                                 {1 << 10, "Ki", true},
                                                 {1000, "k"},
                                                 {1, "", true}}};

std::span<const DisplayUnit> units_of(Symbol resource) {
  if (resource == kCpu) return kCpuUnits;
  if (resource == kMemory || resource == kEphemeralStorage || is_huge_pages(resource))
    return kByteUnits;
  return kCountUnits;
}

const DisplayUnit& unit_for(Symbol resource, std::initializer_list<std::int64_t> amounts) {
  constexpr std::int64_t kLongestNumber = 99'999;
  const std::span units = units_of(resource);
  const DisplayUnit* inexact = &units.front();
  for (const DisplayUnit& unit : units) {
    if (std::max(amounts) / unit.size > kLongestNumber) break;
    const auto is_whole = [&](std::int64_t amount) { return amount % unit.size == 0; };
    if (std::ranges::all_of(amounts, is_whole)) return unit;
    if (unit.takes_decimals && inexact->size > *amounts.begin()) inexact = &unit;
  }
  return *inexact;
}

std::string in_unit(std::int64_t amount, const DisplayUnit& unit, int decimals) {
  std::string fraction;
  for (std::int64_t rest = amount % unit.size; decimals > 0; --decimals, rest %= unit.size) {
    rest *= 10;
    fraction += static_cast<char>('0' + rest / unit.size);
  }
  fraction.erase(fraction.find_last_not_of('0') + 1);
  return cat(amount / unit.size, fraction.empty() ? "" : ".", fraction, unit.suffix);
}

}  // namespace

std::vector<std::string> format_comparable(Symbol resource,
                                           std::initializer_list<std::int64_t> amounts) {
  const DisplayUnit& unit = unit_for(resource, amounts);
  int decimals = resource == kCpu ? 3 : 2;
  const auto tell_apart = [&](std::int64_t a, std::int64_t b) {
    while (a != b && in_unit(a, unit, decimals) == in_unit(b, unit, decimals)) ++decimals;
  };
  for (const std::int64_t amount : amounts) {
    tell_apart(amount, 0);
    tell_apart(amount, *amounts.begin());
  }
  std::vector<std::string> spelt;
  for (const std::int64_t amount : amounts) spelt.push_back(in_unit(amount, unit, decimals));
  return spelt;
}

}  // namespace schedscope
