#include "diagnose/questions/node_sample.h"

#include "plugins/affinity_counts.h"

namespace schedscope {
namespace {

// By node, the node that stands for it.
using Representatives = std::map<Symbol, Symbol>;

// The zone, for the sake of volumes, and the keys of the pod's own rules; but only those with few
// enough values for a box around each.
std::set<Symbol> keys_of_few_domains(const Examination& exam) {
  constexpr std::size_t kMostDomains = 12;
  std::set<Symbol> keys{kZoneLabel};
  for (const SpreadConstraint& each : exam.pod().spec->spread) keys.insert(each.topology_key);
  for (const AffinityTerm& each : exam.pod().spec->affinity_terms) keys.insert(each.topology_key);
  std::erase_if(keys, [&](Symbol key) {
    std::set<std::optional<Symbol>> values;
    return std::ranges::any_of(exam.nodes(), [&](const NodeInfo* node) {
      values.insert(node->node->labels.find(key));
      return values.size() > kMostDomains;
    });
  });
  return keys;
}

const NodeInfo& examined_node(const Examination& exam, Symbol name) {
  return *exam.handle().cache().find_node(name);
}

Representatives nearest_of_each_kind(const Examination& exam, const Survey& survey) {
  // Where each node has a taint of its own, for one, the groups are too many to keep apart.
  constexpr std::size_t kMostGroups = 24;
  const bool keeps_groups = survey.groups.size() <= kMostGroups;
  const std::set<Symbol> keys = keys_of_few_domains(exam);
  std::map<std::string, Symbol> nearest;
  Representatives representatives;
  for (const LikeNodes& group : survey.groups) {
    for (const NodeReport& node : group.nodes) {
      std::string kind = keeps_groups ? group.nearest().name.str() : "";
      for (const Blocker& blocker : node.blockers)
        kind += cat(' ', blocker.rejection.plugin, ':', blocker.rejection.detail.reason.code());
      for (const Symbol key : keys) {
        const auto value = examined_node(exam, node.name).node->labels.find(key);
        kind += value ? cat(" =", *value) : " !";
      }
      representatives[node.name] = nearest.try_emplace(kind, node.name).first->second;
    }
  }
  return representatives;
}

// A pod that attracts or repels may be on any node of a domain. Without that node, the picture
// would show the domain as having no such pod.
void add_hosts_of_counted_pods(const Examination& exam, const TermCount& count,
                               Representatives& representatives) {
  const auto holds_one = [&](const NodeInfo& node) {
    return std::ranges::any_of(node.pods, [&](const PodRef& other) {
      return is_counted(count, exam.pod(), *other, exam.handle());
    });
  };
  std::set<Domain> shown;
  std::set<Domain> explained;
  for (const NodeInfo* node : exam.nodes()) {
    if (representatives[node->name] != node->name || count.near(*node) == 0) continue;
    (holds_one(*node) ? explained : shown).insert(count.domain_of(*node));
  }
  for (const NodeInfo* node : exam.nodes()) {
    const Domain domain = count.domain_of(*node);
    if (!shown.contains(domain) || explained.contains(domain) || !holds_one(*node)) continue;
    explained.insert(domain);
    representatives[node->name] = node->name;
  }
}

Representatives choose_representatives(const Examination& exam, const Survey& survey) {
  Representatives representatives = nearest_of_each_kind(exam, survey);
  if (const Symbol nominated = exam.pod().nominated_node; !nominated.empty())
    representatives[nominated] = nominated;
  if (const auto* state = exam.filter_state<AffinityFilterState>("InterPodAffinity")) {
    for (const TermCounts* counts :
         {&state->affinity, &state->anti_affinity, &state->existing_anti_affinity}) {
      for (const TermCount& count : counts->terms)
        add_hosts_of_counted_pods(exam, count, representatives);
    }
  }
  return representatives;
}

void add_keys_that_differ(const Labels& one, const Labels& other, std::set<Symbol>& keys) {
  for (const Labels* labels : {&one, &other}) {
    for (const auto& [key, value] : *labels) {
      if (one.find(key) != other.find(key)) keys.insert(key);
    }
  }
}

}  // namespace

bool is_small_enough_to_show(NodeSpan nodes) {
  constexpr std::size_t kMostNodes = 200;
  constexpr std::size_t kMostPods = 3000;
  std::size_t pods = 0;
  for (const NodeInfo* node : nodes) pods += node->pods.size();
  return nodes.size() <= kMostNodes && pods <= kMostPods;
}

NodeSample sample_nodes(const Examination& exam, const Survey& survey,
                        std::span<const Symbol> kept) {
  const bool shows_all = is_small_enough_to_show(exam.nodes());
  Representatives representatives =
      shows_all ? Representatives() : choose_representatives(exam, survey);
  for (const Symbol node : kept) representatives[node] = node;
  NodeSample sample;
  for (const LikeNodes& group : survey.groups) {
    for (const NodeReport& node : group.nodes) {
      const Symbol shown = shows_all ? node.name : representatives.at(node.name);
      if (shown == node.name) {
        sample.members[shown].report = &node;
        continue;
      }
      ++sample.members[shown].others;
      add_keys_that_differ(examined_node(exam, shown).node->labels,
                           examined_node(exam, node.name).node->labels, sample.mixed_labels);
    }
  }
  return sample;
}

}  // namespace schedscope
