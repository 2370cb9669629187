#pragma once

#include <memory>
#include <vector>

#include "framework/plugin.h"

namespace schedscope {

class FastPaths;

// A plugin's position in its profile.
using PluginIndex = std::uint8_t;
inline constexpr std::size_t kMostPlugins = 64;

class PluginSet {
 public:
  void add(PluginIndex plugin) { bits_ |= std::uint64_t{1} << plugin; }
  bool has(PluginIndex plugin) const { return (bits_ >> plugin & 1U) != 0; }
  bool empty() const { return bits_ == 0; }
  bool intersects(PluginSet other) const { return (bits_ & other.bits_) != 0; }
  friend PluginSet operator|(PluginSet a, PluginSet b) {
    a.bits_ |= b.bits_;
    return a;
  }
  friend PluginSet operator&(PluginSet a, PluginSet b) {
    a.bits_ &= b.bits_;
    return a;
  }
  auto operator<=>(const PluginSet&) const = default;

 private:
  std::uint64_t bits_ = 0;
};

// The plugins that a failed attempt is blamed on. Only their events can wake the pod.
struct Rejectors {
  PluginSet unschedulable;
  PluginSet pending;

  void add(PluginIndex plugin, const Status& status) {
    if (status.is_rejection()) unschedulable.add(plugin);
    if (status.code == Code::Pending) pending.add(plugin);
  }
  PluginSet all() const { return unschedulable | pending; }
};

// One schedulerName: which plugins run at each point, and which events they want.
struct Profile {
  struct Registration {
    PluginIndex plugin = 0;
    ClusterEventWithHint wants;
  };

  Symbol name;
  int percentage_of_nodes_to_score = 0;  // 0: it depends on the cluster's size.
  std::vector<std::shared_ptr<const Plugin>> plugins;
  std::vector<Score> weights;  // By PluginIndex.
  std::vector<Score> placement_weights;
  std::array<std::vector<PluginIndex>, kPointNames.size() + kGroupPointNames.size()> points;
  std::vector<Registration> registrations;
  std::shared_ptr<const FastPaths> fast_paths;  // May be null.
  // For batching: a text that is equal for pods that these plugins cannot tell apart, or "" for a
  // pod whose ranking must not be reused. Absent if the profile never batches.
  std::function<std::string(const Handle&, const Pod&)> sign_pod;

  const std::vector<PluginIndex>& at(Point point) const {
    return points.at(static_cast<std::size_t>(point));
  }
  const Plugin& plugin(PluginIndex index) const { return *plugins[index]; }
  std::optional<PluginIndex> find(Symbol plugin_name) const;
  std::vector<Symbol> names(PluginSet set) const;  // Sorted.
  PluginSet registered_for(const ClusterEvent& event, const Behaviour& behaviour) const;

  // Fills `registrations` from `plugins`.
  void register_events(const Behaviour& behaviour);
};

struct SchedulerConfig {
  std::vector<Profile> profiles;
  Millis initial_backoff = kSecond;
  Millis max_backoff = 10 * kSecond;

  // Null if the pod is some other scheduler's.
  const Profile* profile_for(const Pod& pod) const;
  // Other than nodes and pods, a kind is watched only for the actions that some plugin names.
  bool watches(const ClusterEvent& event) const;
};

}  // namespace schedscope
