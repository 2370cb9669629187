#include "sim/ready_pods.h"

#include "api/workloads.h"

namespace schedscope {
namespace {

// "" if it has no owner. A node owns the mirrors of its static pods, and is no workload.
std::string workload_key_of(const Object* dependent) {
  if (!dependent || !dependent->controller || dependent->controller->kind == Node::kKind) return {};
  return cat(dependent->ns, '/', dependent->controller->kind, '/', dependent->controller->name);
}

}  // namespace

void ReadyPods::add_workload(const Object& workload, Millis now) {
  Tally& tally = tally_of(cat(workload.ns, '/', workload.kind, '/', workload.name()), now);
  if (workload.kind != ReplicaSet::kKind) return;
  const bool is_part = workload.controller && workload.controller->kind != ReplicaSet::kKind;
  const std::string owner = is_part ? workload_key_of(&workload) : "";
  const std::string former = std::exchange(tally.whole, owner);
  if (owner == former) return;
  const std::int32_t ready = tally.ready;
  add(owner, ready, now);
  add(former, -ready, now);
}

void ReadyPods::replace(const Pod* before, const Pod* after, Millis now) {
  if (before && after && before->controller == after->controller) return;
  add(workload_key_of(after), 1, now);
  add(workload_key_of(before), -1, now);
}

ReadyPods::Tally& ReadyPods::tally_of(const std::string& key, Millis now) {
  const std::size_t known = tallies_.size();
  Tally& tally = tallies_[key];
  if (tallies_.size() > known) {
    tally.step = step_starts_.size() - 1;
    tally.fewest_at = tally.changed_at = now;
  }
  return tally;
}

void ReadyPods::bring_up_to_date(Tally& tally, Millis now) const {
  const std::size_t step = step_starts_.size() - 1;
  if (tally.step == 0) {
    tally.fewest = tally.ready;
    tally.fewest_at = tally.changed_at = step == 0 ? now : step_starts_[1];
  }
  if (std::exchange(tally.step, step) != step || step == 0) tally.fewest_in_step = tally.ready;
  if (tally.ready == 0) tally.time_without += now - tally.changed_at;
  tally.changed_at = now;
}

void ReadyPods::add(const std::string& key, std::int32_t pods, Millis now) {
  if (key.empty()) return;
  Tally& tally = tally_of(key, now);
  bring_up_to_date(tally, now);
  tally.ready += pods;
  if (tally.ready < tally.fewest) tally.fewest_at = now;
  tally.fewest = std::min(tally.fewest, tally.ready);
  tally.fewest_in_step = std::min(tally.fewest_in_step, tally.ready);
  // A copy, since a new tally may move this one.
  add(std::string(tally.whole), pods, now);
}

void ReadyPods::write(JsonWriter& out, Millis now) const {
  out.object([&] {
    for (auto [key, tally] : tallies_) {
      if (!tally.whole.empty()) continue;
      bring_up_to_date(tally, now);
      out.key(key).object([&] {
        out.field("fewestReady", tally.fewest);
        out.field("fewestReadyAt", tally.fewest_at);
        out.field("fewestReadyInStep", tally.fewest_in_step);
        out.field("ready", tally.ready);
        out.field("timeWithoutReady", tally.time_without);
      });
    }
  });
}

}  // namespace schedscope
