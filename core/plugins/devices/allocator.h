#pragma once

#include "api/status.h"
#include "base/warnings.h"
#include "plugins/devices/inventory.h"

namespace schedscope {

// Chooses devices on one node for all of a pod's unallocated claims together. It takes the first
// choice that works, in the order of the claims, their requests, and the devices.
class DeviceAllocator {
 public:
  enum class Outcome : std::uint8_t { Allocated, Impossible, TimedOut, Failed };

  struct Problem {
    std::vector<ResourceClaimRef> claims;
    const DeviceInventory* inventory = nullptr;
    const ObjectStore* objects = nullptr;  // Holds every class that the claims name.
    Warnings* warnings = nullptr;
    Millis timeout = 0;  // 0 for none.
  };

  DeviceAllocator(const Problem& problem, const Node& node);

  Outcome search();
  // After Failed: in the real scheduler's words.
  const std::string& error() const { return error_; }
  // After Allocated: one for each claim.
  std::vector<Allocation> allocations() const;
  // After Impossible: the first request that falls short even on its own, if one does.
  Reason explain_shortage();
  // Whether some request would accept one of the node's devices, were it free.
  bool is_wanted(const Device& device);

 private:
  struct Candidate {
    const DevicePool* pool;
    const ResourceSlice* slice;
    const Device* device;
    bool taken;

    DeviceId id() const { return {slice->driver, slice->pool, device->name}; }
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
  };

  void check_sizes();
  std::vector<std::size_t> all_matching(const Need& need, const DeviceDemand& demand);
  bool fill(std::size_t position, double orderings);
  bool take_all(std::size_t position, const DeviceDemand& demand, std::size_t had,
                double orderings);
  bool take_some(std::size_t position, const DeviceDemand& demand, std::size_t from,
                 std::int64_t had, double orderings);

  bool is_free(const Pick& pick) const;
  bool is_selected(const Pick& pick);
  bool is_selected_without_error(const Pick& pick);
  bool passes(const std::vector<DeviceSelector>& selectors, const Object& owner,
              const Candidate& candidate) const;
  bool meets_constraints(const Pick& pick) const;
  std::int64_t room_in(std::size_t claim) const;
  void take_step();
  [[noreturn]] void fail(const Need& need, const DeviceDemand& demand, std::string_view why) const;
  Reason shortage_of(const Need& need, const DeviceDemand& demand);

  const Problem& problem_;
  std::vector<DevicePool> pools_;
  std::vector<Candidate> candidates_;
  std::vector<Need> needs_;
  std::vector<Pick> picks_;
  const DeviceClass* last_class_ = nullptr;
  std::int64_t steps_ = 0;
  double real_steps_ = 0;
  std::string error_;
};

}  // namespace schedscope
