#include "diagnose/upgrade/changes.h"

#include "base/sort.h"
#include "release/carried_gates.h"
#include "release/change_names.h"

namespace schedscope {
namespace {

// The releases after `from`, up to `to`.
std::vector<Release> way_between(const Release& from, const Release& to) {
  const bool goes_up = is_newer_version(to.name, from.name);
  const auto precedes = [&](std::string_view a, std::string_view b) {
    return goes_up ? is_newer_version(b, a) : is_newer_version(a, b);
  };
  std::vector<Release> way;
  std::ranges::copy_if(known_releases(), std::back_inserter(way), [&](const Release& each) {
    return precedes(from.name, each.name) && !precedes(to.name, each.name);
  });
  sort_stably(way, precedes, &Release::name);
  return way;
}

}  // namespace

std::vector<ReleaseChange> changes_between(const Release& from, const Release& to,
                                           const Json& stated_gates) {
  const Behaviour last = behaviour_of(to);
  Behaviour reached = behaviour_of(from);
  std::vector<ReleaseChange> changes;
  for (const Release& release : way_between(from, to)) {
    const Behaviour here = behaviour_of(carry_gates(stated_gates, release).release);
    for (const auto& [flag, code] : kChangeNames) {
      if (reached.*flag == last.*flag || here.*flag != last.*flag) continue;
      reached.*flag = last.*flag;
      changes.push_back({flag, Reason(code), last.*flag, release.name});
    }
  }
  return changes;
}

}  // namespace schedscope
