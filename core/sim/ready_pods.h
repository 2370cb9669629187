#pragma once

#include "api/pod.h"
#include "base/json_writer.h"
#include "base/paged_map.h"

namespace schedscope {

// How many ready pods each workload has, and how few it has had since step 0 ended. The pods of a
// Deployment's ReplicaSets count as its own.
class ReadyPods {
 public:
  void begin_step(Millis now) { step_starts_.push_back(now); }
  const std::vector<Millis>& step_starts() const { return step_starts_; }

  // One that is new, or has another owner.
  void add_workload(const Object& workload, Millis now);
  // Each is a ready pod, or null.
  void replace(const Pod* before, const Pod* after, Millis now);
  void write(JsonWriter& out, Millis now) const;

 private:
  struct Tally {
    std::string whole;     // For a ReplicaSet: its Deployment, or whatever else owns it.
    std::size_t step = 0;  // The last in which it changed. A step's start visits no tally.
    std::int32_t ready = 0;
    std::int32_t fewest = 0;
    std::int32_t fewest_in_step = 0;
    Millis fewest_at = 0;
    Millis changed_at = 0;
    Millis time_without = 0;
  };

  Tally& tally_of(const std::string& key, Millis now);
  void bring_up_to_date(Tally& tally, Millis now) const;
  void add(const std::string& key, std::int32_t pods, Millis now);

  PagedMap<std::string, Tally> tallies_;  // By "namespace/Kind/name".
  std::vector<Millis> step_starts_;
};

}  // namespace schedscope
