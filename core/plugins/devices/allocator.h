#pragma once

#include "framework/handle.h"
#include "plugins/devices/capacity.h"
#include "plugins/devices/node_devices.h"

namespace schedscope {

// Chooses devices on one node for all of a pod's unallocated claims together. It takes the first
// choice that works, in the order of the claims, their requests, and the devices.
class DeviceAllocator {
 public:
  enum class Outcome : std::uint8_t { Allocated, Impossible, TimedOut, Failed };

  // `inventory` must be fresh. A `timeout` of 0 is none.
  DeviceAllocator(const Handle& handle, const DeviceInventory& inventory, const Node& node,
                  std::vector<ResourceClaimRef> claims, Millis timeout = 0);

  Outcome search();
  // After Failed: in the real scheduler's words.
  const std::string& error() const { return error_; }
  // After Allocated: one for each claim.
  std::vector<Allocation> allocations() const;

  const std::vector<ResourceClaimRef>& claims() const { return claims_; }
  const NodeDevices& devices() const { return devices_; }

  // shortage.cpp. These are for people, and for an allocator that has not searched.
  // The first request that falls short even on its own, if one does.
  Reason explain_shortage();
  // The demand that comes nearest to getting one of the node's devices, and what is in its way.
  struct Prospect {
    const DeviceDemand* demand = nullptr;  // Null if no selector accepts the device.
    Reason obstacle;
  };
  Prospect prospect_of(std::size_t candidate);

 private:
  using Candidate = NodeDevices::Candidate;
  struct SearchFailure {
    std::string message;
  };
  // One request of one claim. The search fills these in order.
  struct Need {
    std::size_t claim;
    const DeviceRequest* request;
  };
  struct Pick {
    const Need* need;
    const DeviceDemand* demand;
    std::size_t candidate;
    ResourceList consumed;      // Of a shareable device.
    bool has_drawn = false;     // From the counters.
    bool is_forgotten = false;  // By distinctAttribute.
  };

  void check_sizes();
  std::vector<std::size_t> all_matching(const Need& need, const DeviceDemand& demand);
  bool fill(std::size_t position, double orderings);
  bool take_all(std::size_t position, const DeviceDemand& demand, std::size_t had,
                double orderings);
  bool take_some(std::size_t position, const DeviceDemand& demand, std::size_t from,
                 std::int64_t had, double orderings);
  void take(Pick pick);
  void keep_first(std::size_t picks);

  const Candidate& candidate_of(const Pick& pick) const {
    return devices_.candidates[pick.candidate];
  }
  bool is_free(const Pick& pick) const;
  bool is_selected(const Pick& pick);
  bool passes(const std::vector<DeviceSelector>& selectors, const Object& owner,
              const Candidate& candidate) const;
  ResourceList consumed_of(const Pick& pick) const;
  bool has_capacity(const Pick& pick, const ResourceList& consumed) const;
  bool draws_on_counters(const Pick& pick) const;
  const NodeDevices::Counter* short_counter(const Pick& pick) const;
  const Taint* barring_taint(const Pick& pick) const;
  bool meets(const DeviceConstraint& constraint, const Pick& pick) const;
  bool meets_constraints(const Pick& pick) const;
  std::int64_t room_in(std::size_t claim) const;
  void take_step();
  [[noreturn]] void fail(const Need& need, const DeviceDemand& demand, std::string_view why) const;

  // shortage.cpp
  bool is_selected_without_error(const Pick& pick);
  Reason obstacle_to(const Pick& pick) const;
  Reason capacity_obstacle(const Pick& pick) const;
  Reason first_shortage(bool together);
  Reason shortage_of(const Need& need, const DeviceDemand& demand, bool together);

  const Handle& handle_;
  Symbol node_;
  std::vector<ResourceClaimRef> claims_;
  Millis timeout_;
  NodeDevices devices_;
  std::vector<Need> needs_;
  std::vector<Pick> picks_;
  const DeviceClass* last_class_ = nullptr;
  std::int64_t steps_ = 0;
  double real_steps_ = 0;
  std::string error_;
};

}  // namespace schedscope
