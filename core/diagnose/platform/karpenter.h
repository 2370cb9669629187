#pragma once

// Karpenter's objects. They tell which nodes it may launch. Which it would choose is not modelled.

#include "api/pod.h"
#include "cluster/object_store.h"

namespace schedscope {

// Karpenter's NodePool.
struct KarpenterPool {
  std::string name;
  std::int64_t weight = 0;
  std::vector<Requirement> requirements;  // With the labels of its template, and its own name.
  std::vector<Taint> taints;
  std::vector<Taint> startup_taints;
  Resources limits;
  std::vector<Symbol> limited;  // The resources that have one.
  Resources used;
  std::optional<std::string> not_ready;  // The condition's reason.

  // Whether it names the label, and allows the value.
  bool offers(Symbol key, Symbol value) const;
};

struct NodeClaim {
  ObjectRef object;
  Symbol pool;
  std::string awaited;  // The first of Launched, Registered and Initialized that is not true.
  std::string reason;   // That condition's.
};

// Whether a pool may launch a node for a pod.
struct PoolVerdict {
  const KarpenterPool* pool = nullptr;
  Reason obstacle;    // Other than its limits.
  Symbol over_limit;  // Set if only this resource's limit is in the way.

  bool allows() const { return obstacle.empty() && over_limit.empty(); }
};

class Karpenter {
 public:
  Karpenter() = default;
  explicit Karpenter(const ObjectStore& objects);

  const std::vector<KarpenterPool>& pools() const { return pools_; }
  // Those that are not yet a node that takes pods.
  const std::vector<NodeClaim>& unfinished_claims() const { return claims_; }
  bool is_startup_taint(const Taint& taint) const;
  // One for each pool: first those that allow it, then those at a limit, each by falling weight.
  std::vector<PoolVerdict> verdicts_on(const Pod& pod, const ObjectStore& objects) const;

 private:
  std::vector<KarpenterPool> pools_;
  std::vector<NodeClaim> claims_;
};

}  // namespace schedscope
