#pragma once

#include <map>
#include <vector>

#include "api/pod.h"
#include "api/status.h"

namespace schedscope {

// The assumed pods that Permit plugins hold back.
class WaitingPods {
 public:
  struct Entry {
    PodRef pod;  // With its assumed node.
    std::vector<Symbol> plugins;
  };
  struct Release {
    Uid pod = 0;
    Status status;
    Symbol plugin;  // The one that rejected it.
  };

  void hold(const PodRef& pod, std::vector<Symbol> plugins) {
    entries_[pod->uid] = {pod, std::move(plugins)};
  }
  // The pod goes on once every plugin that it waits for has allowed it.
  void allow(Uid pod, Symbol plugin) {
    const auto found = entries_.find(pod);
    if (found == entries_.end()) return;
    std::erase(found->second.plugins, plugin);
    if (!found->second.plugins.empty()) return;
    entries_.erase(found);
    releases_.push_back({pod});
  }
  // False if the pod is not waiting.
  bool reject(Uid pod, Symbol plugin, std::string message, Code code = Code::Unschedulable) {
    if (entries_.erase(pod) == 0) return false;
    releases_.push_back({pod, Status(code, std::move(message)), plugin});
    return true;
  }

  bool waits_for(Uid pod, Symbol plugin) const {
    const auto found = entries_.find(pod);
    return found != entries_.end() && std::ranges::count(found->second.plugins, plugin) > 0;
  }
  const std::map<Uid, Entry>& entries() const { return entries_; }
  std::vector<Release> take_releases() { return std::exchange(releases_, {}); }

 private:
  std::map<Uid, Entry> entries_;
  std::vector<Release> releases_;
};

}  // namespace schedscope
