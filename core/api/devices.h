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

// What one request may take of a shared device's capacity.
struct RequestPolicy {
  struct Range {
    Quantity min;
    std::optional<Quantity> max;
    std::optional<Quantity> step;
    bool in_thousandths = false;  // Otherwise steps are counted in whole units.

    std::int64_t in_units(Quantity amount) const {
      return in_thousandths ? amount.millis() : amount.units();
    }
  };

  std::optional<Quantity> by_default;  // For a request that names no amount.
  std::vector<Quantity> valid_values;  // Rising.
  std::optional<Range> valid_range;
};

struct DeviceCapacity {
  Symbol name;  // As written, since a request must spell it the same way.
  Quantity value;
  RequestPolicy policy;
};

// What the partitions of one piece of hardware share; or what one partition takes of that.
struct CounterSet {
  Symbol name;
  ResourceList counters;
};

struct DeviceTaint : Taint {
  std::optional<UnixSeconds> added;

  bool operator==(const DeviceTaint&) const = default;
};

// A device that is not ready when it is allocated. Its driver reports these types of condition.
struct BindingConditions {
  std::vector<Symbol> ready;
  std::vector<Symbol> failed;

  bool operator==(const BindingConditions&) const = default;
};

// Which nodes can use a device. At most one of these is set.
struct DeviceReach {
  Symbol node_name;
  std::optional<NodeSelector> node_selector;
  bool all_nodes = false;

  bool includes(const Node& node) const {
    return all_nodes || node_name == node.id ||
           (node_selector && node_selector->matches(node.id, node.labels));
  }
};

struct Device {
  Symbol name;
  std::vector<DeviceProperty> attributes;
  std::vector<DeviceProperty> capacity;  // As selectors see it.
  std::vector<DeviceCapacity> amounts;   // The same, as requests consume it.
  bool is_shareable = false;             // allowMultipleAllocations.
  std::vector<CounterSet> consumes;
  std::vector<DeviceTaint> taints;  // Without those of the effect None.
  BindingConditions binding;
  bool binds_to_node = false;
  DeviceReach reach;  // If its slice leaves that to each device.
  // By expression. Answers never change, so the worlds that share the device may share these.
  mutable std::vector<std::pair<Symbol, SelectorAnswer>> answers;
};

using DeviceId = std::array<Symbol, 3>;  // Driver, pool and name.

// An empty part of the pattern matches any.
inline bool is_among(const DeviceId& device, const DeviceId& pattern) {
  return std::ranges::equal(
      device, pattern, [](Symbol part, Symbol wanted) { return wanted.empty() || wanted == part; });
}

struct ResourceSlice : RareObject {
  static inline const Symbol kKind{"ResourceSlice"};

  Symbol driver;
  Symbol pool;
  std::int64_t generation = 0;
  std::int64_t slices_in_pool = 0;
  DeviceReach reach;
  bool reach_is_per_device = false;
  std::vector<CounterSet> shared_counters;
  std::vector<Device> devices;

  DeviceId id_of(const Device& device) const { return {driver, pool, device.name}; }
  const DeviceReach& reach_of(const Device& device) const {
    return reach_is_per_device ? device.reach : reach;
  }
};

// Taints devices from outside their slices.
struct DeviceTaintRule : RareObject {
  static inline const Symbol kKind{"DeviceTaintRule"};

  std::optional<DeviceId> selector;
  // Until 1.34, these narrow the selector.
  Symbol class_name;
  std::vector<DeviceSelector> expressions;
  std::optional<DeviceTaint> taint;  // Absent for the effect None.

  bool reads_attributes() const { return !class_name.empty() || !expressions.empty(); }
};

struct DeviceClass : RareObject {
  static inline const Symbol kKind{"DeviceClass"};

  std::vector<DeviceSelector> selectors;
  Symbol extended_resource;

  // A container can ask for any class by this name.
  Symbol implicit_resource() const {
    return Symbol(cat("deviceclass.resource.kubernetes.io/", key));
  }
};

using DeviceClassRef = std::shared_ptr<const DeviceClass>;

// One way to meet a request: its `exactly`, or an entry of its `firstAvailable`.
struct DeviceDemand {
  Symbol name;      // "request", or "request/entry".
  Symbol own_name;  // "request", or "entry".
  Symbol class_name;
  std::vector<DeviceSelector> selectors;
  std::optional<std::int64_t> count;  // Absent: all that match, and at least one.
  bool admin_access = false;          // It may take a device that is in use.
  std::vector<Toleration> tolerations;
  ResourceList capacity;
};

struct DeviceRequest {
  Symbol name;
  std::vector<DeviceDemand> alternatives;  // The preferred one first.
};

// The devices of the named requests, or of all, must agree on an attribute, or differ in it.
struct DeviceConstraint {
  std::vector<Symbol> requests;
  Symbol domain;
  Symbol attribute;
  bool is_distinct = false;
};

struct Allocation {
  struct Result {
    Symbol request;
    DeviceId device;
    bool admin_access = false;
    std::vector<Toleration> tolerations;
    BindingConditions binding;
    std::string share_id;  // Set if other claims may use the device too.
    ResourceList consumed;

    bool operator==(const Result&) const = default;
  };

  std::vector<Result> results;
  std::optional<NodeSelector> nodes;  // Absent: usable from everywhere.
  std::optional<UnixSeconds> timestamp;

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

// What a driver says of a device that it has been asked to prepare.
struct DeviceReport {
  DeviceId device;
  std::vector<Condition> conditions;

  bool operator==(const DeviceReport&) const = default;
};

struct ResourceClaim : RareObject {
  static inline const Symbol kKind{"ResourceClaim"};

  struct Status {
    std::optional<Allocation> allocation;
    std::vector<ClaimConsumer> reserved_for;
    std::vector<DeviceReport> reports;
    std::string reports_json;  // All of status.devices, of which only a change matters.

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

// Counters and capacities have no unit, so this is the shortest exact spelling.
inline std::string format_device_amount(Quantity amount) {
  return amount.is_whole() ? format_bytes(amount.units()) : format_millis(amount.millis());
}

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
