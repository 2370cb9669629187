#include "release/releases.h"

#include <nlohmann/json.hpp>

#include "release/real_gates.h"
#include "release/release_table.h"

namespace schedscope {
namespace {

Release with_default_gates(const ReleaseRow& known) {
  const std::int64_t minor = minor_version(known.name);
  Release release{.name = known.name, .is_recorded = known.is_recorded};
  for (const GateRow& row : kGateRows) {
    if (minor < row.since || minor >= row.until) continue;
    release.gates.push_back({row.name, minor >= row.on_since, minor >= row.locked_since});
  }
  return release;
}

}  // namespace

std::span<const Release> known_releases() {
  static const std::vector<Release> kReleases = [] {
    std::vector<Release> releases;
    for (const ReleaseRow& row : kReleaseRows) releases.push_back(with_default_gates(row));
    return releases;
  }();
  return kReleases;
}

const Release& default_release() { return nearest_release("1.34"); }

const Release& newest_recorded_release() {
  std::string_view newest;
  for (const ReleaseRow& row : kReleaseRows) {
    if (row.is_recorded && is_newer_version(row.name, newest)) newest = row.name;
  }
  return nearest_release(newest);
}

const FeatureGate* find_gate(const Release& release, std::string_view name) {
  const auto found = std::ranges::find(release.gates, name, &FeatureGate::name);
  return found == release.gates.end() ? nullptr : &*found;
}

const Release& find_release(const Field& field) {
  // Without quotes, YAML makes a number of it.
  const std::string name = field.json().is_number() ? field.json().dump() : cat(field.text());
  std::vector<std::string> known;
  for (const Release& release : known_releases()) {
    // As kubectl and the platforms print it too: "v1.35", "1.35.2", "v1.35.2-eks-4f2a".
    const std::string_view bare = std::string_view(name).substr(name.starts_with('v') ? 1 : 0);
    if (bare == release.name || bare.starts_with(cat(release.name, '.'))) return release;
    known.push_back(quote(release.name));
  }
  field.fail(Reason("Release.NotModelled").with("release", name).with("known", known));
}

Reason warning_of_unrecorded(const Release& release) {
  return Reason("Release.NotRecorded").with("release", release.name);
}

Release decode_release(const Field& name, const Field& gates) {
  Release release = find_release(name);
  set_feature_gates(release, gates);
  return release;
}

Behaviour behaviour_of(const Release& release) {
  const std::int64_t minor = minor_version(release.name);
  Behaviour behaviour;
  for (const BehaviourRow& row : kBehaviourRows) {
    if (minor < row.since || minor >= row.until) continue;
    const FeatureGate* gate = find_gate(release, row.gate);
    if (row.gate.empty() || (gate && gate->is_on)) behaviour.*row.flag = true;
  }
  return behaviour;
}

std::int64_t minor_version(std::string_view version) {
  const auto parts = split(version, ".");
  return parts.size() < 2 ? 0 : parse_integer(parts[1]).value_or(0);
}

bool is_newer_version(std::string_view version, std::string_view than) {
  return minor_version(version) > minor_version(than);
}

bool is_modelled_version(std::string_view version) {
  return minor_version(nearest_release(version).name) == minor_version(version);
}

const Release& nearest_release(std::string_view version) {
  const std::int64_t minor = std::max<std::int64_t>(minor_version(version), 0);
  return *std::ranges::min_element(known_releases(), {}, [&](const Release& release) {
    const std::int64_t ahead = minor_version(release.name) - minor;
    return std::pair(ahead > 0, std::abs(ahead));
  });
}

}  // namespace schedscope
