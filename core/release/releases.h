#pragma once

// The releases of Kubernetes that are modelled. No code outside this folder compares versions: it
// asks a Behaviour.

#include <span>
#include <string_view>
#include <vector>

#include "manifest/field.h"

namespace schedscope {

struct FeatureGate {
  std::string_view name;
  bool is_on = false;
  bool is_locked = false;  // A scenario may say that it is on, but not turn it off.
};

struct Release {
  std::string_view name;           // "1.34".
  std::vector<FeatureGate> gates;  // Those that it has, and that are modelled.
  bool is_recorded = false;        // Otherwise it is only read from source.
};

// Each with its gates at their defaults.
std::span<const Release> known_releases();
// What a scenario of format v1 means if it names none. Stored files rely on it, so it never
// changes.
const Release& default_release();
// The newest that recordings of a real scheduler check.
const Release& newest_recorded_release();

// Refuses one that is not modelled.
const Release& find_release(const Field& field);
// Null if the release lacks it.
const FeatureGate* find_gate(const Release& release, std::string_view name);
Reason warning_of_unrecorded(const Release& release);

// From a scenario's `kubernetes` and `featureGates`.
Release decode_release(const Field& name, const Field& gates);
Behaviour behaviour_of(const Release& release);

// These take a version as a kubelet reports it, such as "v1.34.3-eks-1". Patch numbers do not
// count.
std::int64_t minor_version(std::string_view version);  // The 34 of that.
bool is_newer_version(std::string_view version, std::string_view than);
bool is_modelled_version(std::string_view version);
// The newest release that is not newer than the version; failing that, the oldest.
const Release& nearest_release(std::string_view version);

}  // namespace schedscope
