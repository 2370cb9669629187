#include "release/real_gates.h"

#include "base/parts.h"
#include "release/release_table.h"

namespace schedscope {
namespace {

constexpr std::string_view kRealGates =
#include "release/real_gates.txt"
    ;
constexpr std::int64_t kFirstListedRelease = 32;
constexpr std::int64_t kDependenciesCheckedSince = 35;

RealGate* find_real(std::vector<RealGate>& gates, std::string_view name) {
  const auto found = std::ranges::find(gates, name, &RealGate::name);
  return found == gates.end() ? nullptr : &*found;
}

// The releases whose gate of this name passes the test.
std::vector<std::string_view> releases_where(std::string_view name, bool (*test)(const RealGate&)) {
  std::vector<std::string_view> found;
  for (const Release& release : known_releases()) {
    std::vector<RealGate> gates = real_gates_of(minor_version(release.name));
    const RealGate* gate = find_real(gates, name);
    if (gate && test(*gate)) found.insert(found.begin(), release.name);
  }
  return found;
}

Reason unrecognized(const Release& release, std::span<const RealGate> real, std::string_view name) {
  const auto others = releases_where(name, [](const RealGate&) { return true; });
  if (!others.empty()) {
    return Reason("Release.GateOfOtherRelease")
        .with("gate", name)
        .with("release", release.name)
        .with("others", others);
  }
  std::vector<std::string_view> names;
  for (const RealGate& gate : real) names.push_back(gate.name);
  return Reason("Release.GateUnrecognized")
      .with("gate", name)
      .with("suggestion", did_you_mean(name, names));
}

Reason locked(const Release& release, const RealGate& gate) {
  const auto others = releases_where(gate.name, [](const RealGate& it) { return !it.is_locked; });
  const std::string_view other = others.empty() ? "" : others.back();
  return (others.empty() ? Reason("Release.GateLocked") : Reason("Release.GateLockedHere"))
      .with("other", other)
      .with("gate", gate.name)
      .with("wanted", gate.is_on ? "false" : "true")
      .with("value", gate.is_on ? "true" : "false")
      .with("release", release.name);
}

void check_dependencies(std::vector<RealGate>& real, const Field& wanted) {
  for (const RealGate& gate : real) {
    std::vector<std::string_view> off;
    for (const std::string_view name : gate.depends_on) {
      const RealGate* needed = find_real(real, name);
      if (gate.is_on && needed && !needed->is_on) off.push_back(name);
    }
    if (off.empty()) continue;
    // The fault lies with whichever of the two the scenario has set.
    const Field place = wanted[off.front()] ? wanted[off.front()]
                        : wanted[gate.name] ? wanted[gate.name]
                                            : wanted;
    place.fail(Reason("Release.GateNeedsOthers")
                   .with("gate", gate.name)
                   .with("disabled", join(off, " "))
                   .with("needed", off));
  }
}

void set_among_real_gates(Release& release, const Field& wanted) {
  std::vector<RealGate> real = real_gates_of(minor_version(release.name));
  for (const auto& [name, value] : wanted.entries()) {
    if (name == "AllAlpha" || name == "AllBeta") {
      for (RealGate& gate : real) {
        if (gate.group == name && !wanted[gate.name]) gate.is_on = value.flag();
      }
      value.warn("Release.GroupOfGates");
      continue;
    }
    RealGate* gate = find_real(real, name);
    if (!gate) value.fail(unrecognized(release, real, name));
    if (gate->is_locked && value.flag() != gate->is_on) value.fail(locked(release, *gate));
    gate->is_on = value.flag();
    if (!find_gate(release, name)) value.warn(Reason("Release.GateNotModelled").with("gate", name));
  }
  check_dependencies(real, wanted);

  for (FeatureGate& gate : release.gates) {
    gate.is_on = find_real(real, gate.name)->is_on;
    const int exact_since = std::ranges::find(kGateRows, gate.name, &GateRow::name)->exact_since;
    if (!gate.is_on || minor_version(release.name) >= exact_since) continue;
    wanted.warn(Reason("Release.GateHadEarlierForm")
                    .with("gate", gate.name)
                    .with("release", release.name)
                    .with("later", cat("1.", exact_since)));
  }
}

}  // namespace

std::vector<RealGate> real_gates_of(std::int64_t minor) {
  std::vector<RealGate> gates;
  for (const std::string_view line : split(kRealGates, "\n")) {
    if (line.empty() || line.starts_with('#')) continue;
    const std::vector<std::string_view> words = split(line, " ");
    const char letter = words.at(1).at(minor - kFirstListedRelease);
    if (letter == '-') continue;
    const auto is = [&](std::string_view letters) { return letters.find(letter) != letters.npos; };
    RealGate& gate = gates.emplace_back(RealGate{{words[0], is("ABGL"), is("lL")}});
    if (is("aAbB")) gate.group = is("aA") ? "AllAlpha" : "AllBeta";
    for (const std::string_view word : std::span(words).subspan(2)) {
      const std::vector<std::string_view> parts = split(word, "@");
      const auto since = parts.size() > 1 ? *parse_integer(parts[1]) : kDependenciesCheckedSince;
      if (minor >= since) gate.depends_on.push_back(parts[0]);
    }
  }
  return gates;
}

void set_feature_gates(Release& release, const Field& wanted) {
  // Many figures turn queueing hints off, and should not need the long list for that.
  const auto entries = wanted.entries();
  if (entries.empty()) return;
  const auto hints = std::ranges::find(release.gates, kQueueingHintsGate, &FeatureGate::name);
  if (entries.size() == 1 && hints != release.gates.end() && !hints->is_locked &&
      entries.front().first == hints->name) {
    hints->is_on = entries.front().second.flag();
    return;
  }
  require_full_engine();
  set_among_real_gates(release, wanted);
}

}  // namespace schedscope
