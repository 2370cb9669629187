#include "cluster/node_summaries.h"

#include "base/text.h"

namespace schedscope {

void NodeSummaries::update_node(const NodeInfo& row) {
  if (!kParts.speed_ups) return;
  update_pods(row);
  Summary& summary = summaries_[row.id];
  count(summary, -1);
  summary.unschedulable = row.node && row.node->unschedulable;
  summary.has_preference_taint = false;
  std::string barring;
  for (const Taint& taint : row.node ? row.node->taints : std::span<const Taint>()) {
    if (taint.effect == TaintEffect::PreferNoSchedule) {
      summary.has_preference_taint = true;
    } else {
      barring += cat(taint.key.view().size(), ' ', taint.text(), ' ');
    }
  }
  summary.barring_taints = Symbol(barring);
  count(summary, 1);
}

void NodeSummaries::update_pods(const NodeInfo& row) {
  if (!kParts.speed_ups) return;
  changed_[change_count_++ % kChangesKept] = row.id;
  if (row.id >= summaries_.size()) {
    summaries_.resize(row.id + 1);
    scalars_.resize(row.id + 1);
  }
  const Resources& allocatable = row.allocatable;
  const Resources& requested = row.requested;
  const CpuAndMemory& non_zero = row.non_zero_requested;
  Summary& summary = summaries_[row.id];
  summary.allocatable = pair_of(allocatable.milli_cpu, allocatable.memory);
  summary.requested = pair_of(requested.milli_cpu, requested.memory);
  summary.non_zero_requested = pair_of(non_zero.milli_cpu, non_zero.memory);
  summary.has_pod_slot = requested.pods < allocatable.pods;
  constexpr std::int64_t kExactAsPercent = std::int64_t{1} << 46;
  summary.is_ordinary =
      allocatable.milli_cpu > 0 && allocatable.memory > 0 &&
      std::max({allocatable.milli_cpu, allocatable.memory, requested.milli_cpu, requested.memory,
                non_zero.milli_cpu, non_zero.memory}) < kExactAsPercent;
  if (summary.is_ordinary) {
    const DoublePair used = lesser(summary.requested, summary.allocatable) / summary.allocatable;
    summary.balance = static_cast<float>(std::floor((1 - std::abs((used[0] - used[1]) / 2)) * 100));
  }

  Scalar& scalar = scalars_[row.id] = {};
  for (const Resources* side : {&allocatable, &requested}) {
    for (const auto& [name, amount] : side->scalars) {
      if (amount == 0 || name == scalar.name) continue;
      const std::int64_t all = allocatable.scalar(name);
      scalar = {name, !scalar.name.empty(), all, all - requested.scalar(name)};
    }
  }
}

void NodeSummaries::count(const Summary& summary, int sign) {
  unschedulable_ += summary.unschedulable ? sign : 0;
  with_barring_taints_ += summary.barring_taints.empty() ? 0 : sign;
  with_preference_taints_ += summary.has_preference_taint ? sign : 0;
}

}  // namespace schedscope
