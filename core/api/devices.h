#pragma once

// The kinds of resource.k8s.io: what drivers offer, and what pods ask of it.

#include <algorithm>
#include <array>

#include "api/node_selector.h"
#include "api/pod.h"

namespace schedscope {

namespace cel {
struct Expression;
enum class Kind : std::uint8_t;
}  // namespace cel

// The scheduler puts it on a claim that it allocates, and the claims controller takes it off.
inline constexpr std::string_view kClaimFinalizer = "resource.kubernetes.io/delete-protection";
inline constexpr std::size_t kMostDevicesPerClaim = 32;

struct DeviceSelector {
  Symbol expression;
  std::shared_ptr<const cel::Expression> parsed;  // Null if it uses CEL that is not modelled.
};

// What one selector says of one device.
struct SelectorAnswer {
  bool matches = false;
  Symbol error;         // CEL's own, which fails the whole cycle.
  Reason not_modelled;  // What it needed. The device is then passed over.
};

// An attribute or a capacity.
struct DeviceProperty {
  Symbol domain;  // The driver's name, unless one is written.
  Symbol name;
  cel::Kind kind{};  // Quantity for a capacity.
  Symbol text;

  bool operator==(const DeviceProperty&) const = default;
};

struct Device {
  Symbol name;
  std::vector<DeviceProperty> attributes;
  std::vector<DeviceProperty> capacity;
  // By expression. Answers never change, so the worlds that share the device may share these.
  mutable std::vector<std::pair<Symbol, SelectorAnswer>> answers;
};

using DeviceId = std::array<Symbol, 3>;  // Driver, pool and name.

struct ResourceSlice : RareObject {
  static inline const Symbol kKind{"ResourceSlice"};

  Symbol driver;
  Symbol pool;
  std::int64_t generation = 0;
  std::int64_t slices_in_pool = 0;
  // One of these three says which nodes reach its devices.
  Symbol node_name;
  std::optional<NodeSelector> node_selector;
  bool all_nodes = false;
  std::vector<Device> devices;
};

struct DeviceClass : RareObject {
  static inline const Symbol kKind{"DeviceClass"};

  std::vector<DeviceSelector> selectors;
};

// One way to meet a request: its `exactly`, or an entry of its `firstAvailable`.
struct DeviceDemand {
  Symbol name;      // "request", or "request/entry".
  Symbol own_name;  // "request", or "entry".
  Symbol class_name;
  std::vector<DeviceSelector> selectors;
  std::optional<std::int64_t> count;  // Absent: all that match, and at least one.
  bool admin_access = false;          // It may take a device that is in use.
};

struct DeviceRequest {
  Symbol name;
  std::vector<DeviceDemand> alternatives;  // The preferred one first.
};

// The devices of the named requests, or of all, must agree on an attribute.
struct DeviceConstraint {
  std::vector<Symbol> requests;
  Symbol domain;
  Symbol attribute;
};

struct Allocation {
  struct Result {
    Symbol request;
    DeviceId device;
    bool admin_access = false;

    bool operator==(const Result&) const = default;
  };

  std::vector<Result> results;
  std::optional<NodeSelector> nodes;  // Absent: usable from everywhere.

  bool operator==(const Allocation&) const = default;
};

struct ClaimConsumer {
  Symbol api_group;
  Symbol resource;
  std::string name;
  std::string uid;

  static ClaimConsumer of(const Pod& pod) {
    return {{}, Symbol("pods"), std::string(pod.name()), pod.uid_text()};
  }
  bool is_pod() const { return api_group.empty() && resource == "pods"; }
  bool operator==(const ClaimConsumer&) const = default;
};

struct ResourceClaim : RareObject {
  static inline const Symbol kKind{"ResourceClaim"};

  struct Status {
    std::optional<Allocation> allocation;
    std::vector<ClaimConsumer> reserved_for;
    std::string driver_reports;  // status.devices as JSON: only a change in it matters.

    bool operator==(const Status&) const = default;
  };

  std::vector<Symbol> finalizers;
  std::vector<DeviceRequest> requests;
  std::vector<DeviceConstraint> constraints;
  Status status;

  bool is_reserved_for(const Pod& pod) const {
    return std::ranges::count(status.reserved_for, pod.uid_text(), &ClaimConsumer::uid) > 0;
  }
  bool is_protected() const { return std::ranges::count(finalizers, Symbol(kClaimFinalizer)) > 0; }
  bool was_made_for(const Pod& pod) const {
    return controller && controller->uid == pod.uid_text();
  }
};

using ResourceClaimRef = std::shared_ptr<const ResourceClaim>;

// Claims are made from its manifest, so nothing of it is decoded.
struct ResourceClaimTemplate : RareObject {
  static inline const Symbol kKind{"ResourceClaimTemplate"};
};

// The claim that an entry of spec.resourceClaims stands for. Absent while it has yet to be made
// from its template, and "" if none is needed.
inline std::optional<std::string_view> claim_name_of(const Pod& pod,
                                                     const PodResourceClaim& entry) {
  if (entry.template_name.empty()) return entry.claim_name;
  for (const auto& [name, claim] : pod.generated_claims) {
    if (name == entry.name) return claim;
  }
  return std::nullopt;
}

}  // namespace schedscope
