#pragma once

#include "cluster/device_inventory.h"

namespace schedscope {

// The devices that one node can be given, in the order of the search, and what claims leave of
// them.
struct NodeDevices {
  struct Counter {
    const DevicePool* pool;
    const ResourceSlice* slice;
    Symbol set;
    Symbol name;
    Quantity total;
    Quantity left;
  };
  // What a device takes of one of `counters` while it is in use.
  struct Draw {
    std::size_t counter;
    Quantity amount;
  };
  struct Candidate {
    const DevicePool* pool;
    const ResourceSlice* slice;
    const Device* device;
    bool is_within_reach;
    DeviceUse use;
    std::vector<Taint> taints;
    std::vector<Draw> draws;

    DeviceId id() const { return slice->id_of(*device); }
  };

  NodeDevices(const DeviceInventory& inventory, const Node& node, const Behaviour& behaviour);
  NodeDevices(const NodeDevices&) = delete;
  NodeDevices& operator=(const NodeDevices&) = delete;

  std::vector<Draw> draws_of(const DevicePool& pool, const ResourceSlice& slice,
                             const Device& device) const;
  // The first counter that would be overdrawn with the candidate in use, or null.
  const Counter* overdrawn_with(const Candidate& candidate) const;
  static Quantity amount_of(std::span<const Draw> draws, std::size_t counter);
  void draw(std::span<const Draw> draws);
  void give_back(std::span<const Draw> draws);

  std::vector<DevicePool> pools;
  std::vector<Counter> counters;
  std::vector<Candidate> candidates;

 private:
  void count_down(const DevicePool& pool, const DeviceInventory& inventory);
  bool serves(const Counter& counter, const DevicePool& pool, const ResourceSlice& slice) const;

  bool counters_span_the_pool_;
};

}  // namespace schedscope
