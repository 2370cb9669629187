#pragma once

#include <set>

#include "diagnose/findings.h"
#include "diagnose/platform/surroundings.h"
#include "diagnose/sandbox.h"

namespace schedscope {

// How the uids in a hand-over begin. It was made to be whole, unlike a dump.
inline constexpr std::string_view kHandOverUid = "hand-over";

// A cluster that is loaded once, and then asked about. The protocol calls it a case.
class LoadedCluster {
 public:
  // `json`, a part of `text`, is a scenario.
  LoadedCluster(const std::shared_ptr<const std::string>& text, std::string_view json,
                PluginHost* host);
  // A moment of a run.
  explicit LoadedCluster(const World& world);

  // The pods to diagnose, as the input gave them.
  const std::vector<PodRef>& waiting() const { return waiting_; }
  // These throw an InputError that tells why the pod is not there, or does not wait.
  PodRef find_pod(std::string_view key) const;
  PodRef find_waiting(std::string_view key) const;

  // The scheduler has had one try at each waiting pod by its start.
  Sandbox& sandbox() { return *sandbox_; }
  const World& world() const { return sandbox_->start(); }
  const ObjectStore& objects() const { return world().objects(); }
  // The input played to its end as a scenario, in which controllers run unless it says otherwise.
  // It is made when first asked for.
  const World& with_controllers();
  // Those of the other world's warnings that are not among this one's.
  std::vector<Reason> warnings_added_by(const World& other) const;
  // Steps, as JSON, that make the pods of hand-written workloads. Every fix begins with them.
  const std::string& prelude() const { return prelude_; }
  // The scenario's fields that set up its scheduler, as JSON.
  const std::string& settings() const { return settings_; }

  // The input as it was given, and what runs its plugins.
  const Scenario& given() const { return *given_; }
  PluginHost* host() const { return host_; }

  // Whether the pod came from a real cluster, which may hold more than the input does.
  bool is_dumped(const Pod& pod) const {
    return !pod.given_uid.empty() && !pod.given_uid.starts_with(kHandOverUid) && is_given(pod);
  }
  // As opposed to made from a workload's template.
  bool is_given(const Pod& pod) const { return !made_.contains(pod.key); }
  bool is_run() const { return is_run_; }
  // Those that have a dumped pod.
  const std::set<Symbol, std::less<>>& dumped_namespaces() const { return dumped_namespaces_; }
  // Those that preempt, and that any pod may use, by value.
  const std::map<std::int32_t, std::string>& priority_classes() const { return priority_classes_; }
  // Pods that have a node, and are still Pending.
  const std::vector<PodRef>& not_started() const { return not_started_; }
  // The keys of waiting pods that the scheduler has placed here, and that the cluster has not.
  const std::set<std::string, std::less<>>& placed_first() const { return placed_first_; }
  const std::vector<Reason>& warnings() const { return warnings_; }
  const Surroundings& surroundings() const { return surroundings_; }

 private:
  void take_warnings();
  void index_pods();
  void look_around(std::span<const Step::Item> given);

  std::unique_ptr<Sandbox> sandbox_;
  std::shared_ptr<const Scenario> given_;
  PluginHost* host_ = nullptr;
  std::shared_ptr<const Scenario> whole_;  // Null for a run, whose world has its controllers.
  std::unique_ptr<World> with_controllers_;
  std::vector<PodRef> waiting_;
  std::string prelude_ = "[]";
  std::set<std::string> made_;  // The pods of the prelude.
  std::string settings_ = "{}";
  bool is_run_ = true;
  std::set<Symbol, std::less<>> dumped_namespaces_;
  std::map<std::int32_t, std::string> priority_classes_;
  std::vector<PodRef> not_started_;
  std::set<std::string, std::less<>> placed_first_;
  std::vector<Reason> warnings_;
  Surroundings surroundings_;
};

// The scheduler's last word on a pod that has no node.
std::string why_waiting(const World& world, const Pod& pod);

// The kubelet's word for why the pod, or one of its containers, does not run. It may be empty.
std::string why_not_started(const Pod& pod);

// The first sentence of a FailedScheduling message, which is about the filters.
std::string_view without_preemption(std::string_view message);

}  // namespace schedscope
