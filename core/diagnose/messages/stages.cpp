#include "diagnose/messages/stages.h"

#include <algorithm>

namespace schedscope {
namespace {

struct KnownFilter {
  std::string_view plugin;
  ReasonCode title;
  bool gives_several_reasons = false;
};

// The default profile's order, which a test holds this to. What is not known comes last, as the
// plugins that a profile adds do.
constexpr KnownFilter kFilters[] = {
    {"PreFilter", "Stage.Candidates"},
    {"NodeUnschedulable", "Stage.Cordon"},
    {"NodeName", "Stage.Name"},
    {"TaintToleration", "Stage.Taints"},
    {"NodeAffinity", "Stage.Labels"},
    {"NodePorts", "Stage.Ports"},
    {"NodeResourcesFit", "Stage.Room", true},
    {"VolumeRestrictions", "Stage.VolumeSharing"},
    {"NodeVolumeLimits", "Stage.AttachLimit"},
    {"VolumeBinding", "Stage.Volumes", true},
    {"VolumeZone", "Stage.VolumeZone"},
    {"PodTopologySpread", "Stage.Spread"},
    {"InterPodAffinity", "Stage.OtherPods"},
    {"DynamicResources", "Stage.Devices"},
    {"NodeDeclaredFeatures", "Stage.Features"},
    {"", "Stage.Other"},
};

bool is_known_filter(std::string_view plugin) {
  return std::ranges::count(kFilters, plugin, &KnownFilter::plugin) > 0;
}

std::vector<FilterStage> stages_of(const std::vector<Clause>& clauses) {
  // Until 1.22, this general reason came with each of that filter's exact ones.
  const bool repeats_itself = std::ranges::any_of(
      clauses, [](const Clause& clause) { return clause.meaning.is("Clause.EitherAffinity"); });
  std::vector<FilterStage> stages;
  for (const KnownFilter& filter : kFilters) {
    FilterStage stage{.plugin = filter.plugin, .title = Reason(filter.title)};
    const bool overlaps =
        filter.gives_several_reasons || (repeats_itself && filter.plugin == "InterPodAffinity");
    for (std::size_t i = 0; i < clauses.size(); ++i) {
      if ((is_known_filter(clauses[i].plugin) ? clauses[i].plugin : "") != filter.plugin) continue;
      const std::int64_t count = clauses[i].count.value_or(0);
      stage.clauses.push_back(i);
      stage.most += count;
      stage.least = overlaps ? std::max(stage.least, count) : stage.most;
    }
    if (!stage.clauses.empty()) stages.push_back(std::move(stage));
  }
  return stages;
}

std::int64_t total(const std::vector<FilterStage>& stages, std::int64_t FilterStage::* bound) {
  std::int64_t sum = 0;
  for (const FilterStage& stage : stages) sum += stage.*bound;
  return sum;
}

// Each node is in exactly one stage, so the others' numbers narrow each.
void narrow(std::vector<FilterStage>& stages, std::int64_t nodes) {
  const std::int64_t spare = nodes - total(stages, &FilterStage::least);
  const std::int64_t excess = total(stages, &FilterStage::most) - nodes;
  for (FilterStage& stage : stages) {
    const std::int64_t most = std::min(stage.most, stage.least + spare);
    stage.least = std::max(stage.least, stage.most - excess);
    stage.most = most;
  }
}

Reason summary_of(const DecodedMessage& message) {
  const FilterStage& last = message.stages.back();
  std::vector<std::string> reasons;
  reasons.reserve(last.clauses.size());
  for (const std::size_t i : last.clauses)
    reasons.push_back(cat('"', message.clauses[i].text, '"'));
  if (message.stages.size() == 1)
    return Reason("Message.AllStopAlike").with("count", last.most).with("reasons", reasons);
  return Reason("Message.FurthestNodes")
      .with("nodes", *message.nodes)
      .with("count", last.least == last.most ? cat(last.most) : cat(last.least, '-', last.most))
      .with("reasons", reasons);
}

}  // namespace

void count_stages(DecodedMessage& message, Place age) {
  std::vector<FilterStage> stages = stages_of(message.clauses);
  const std::int64_t nodes = message.nodes.value_or(0);
  const std::int64_t unaccounted = nodes - total(stages, &FilterStage::most);
  const bool counts_twice = message.nodes && total(stages, &FilterStage::least) > nodes;
  message.summary = Reason("Message.NoNodeFits");
  if (age == Place::Predicate || counts_twice) {
    message.limits.push_back(Reason("MessageLimit.CountsOverlap"));
    return;
  }
  message.limits.push_back(Reason("MessageLimit.FirstFailureOnly"));
  if (age == Place::OldFilter) {
    message.limits.push_back(Reason("MessageLimit.OlderOrder"));
  } else if (unaccounted > 0) {
    message.limits.push_back(Reason("MessageLimit.Unaccounted").with("count", unaccounted));
  } else if (message.nodes) {
    if (total(stages, &FilterStage::most) > nodes)
      message.limits.push_back(Reason("MessageLimit.SeveralReasons"));
    narrow(stages, nodes);
    message.stages = std::move(stages);
    message.summary = summary_of(message);
  }
  message.limits.push_back(Reason("MessageLimit.NoNames"));
}

}  // namespace schedscope
