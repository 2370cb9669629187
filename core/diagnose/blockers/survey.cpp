#include "diagnose/blockers/survey.h"

#include <unordered_set>

#include "base/sort.h"
#include "diagnose/blockers/taints.h"
#include "diagnose/owner.h"
#include "diagnose/platform/node_marks.h"
#include "scheduler/node_search.h"

namespace schedscope {
namespace {

template <class Visit>
void each_request(const Pod& pod, const Visit& visit) {
  const PodRequest& request = pod.spec->request;
  for (const auto& [name, exact] : request.exact) {
    if (const std::int64_t amount = request.total.get(name); amount > 0) visit(name, amount);
  }
}

std::int64_t free_on(const NodeInfo& node, Symbol resource) {
  return std::max<std::int64_t>(0, node.allocatable.get(resource) - node.requested.get(resource));
}

// The share of each request that the node lacks, summed.
double distance_of(const Pod& pod, const NodeInfo& node, const Nominator& nominator) {
  double distance = 0;
  each_request(pod, [&](Symbol name, std::int64_t amount) {
    const std::int64_t free = free_for(pod, node, nominator, name);
    distance += std::max(0.0, 1 - static_cast<double>(free) / amount);
  });
  return distance;
}

bool holds_when_new(const Pod& pod, const NodeInfo& node, bool with_daemons) {
  bool holds = node.allocatable.pods > 0;
  each_request(pod, [&](Symbol name, std::int64_t amount) {
    holds &= amount <=
             node.allocatable.get(name) - (with_daemons ? requested_by_daemons(node, name) : 0);
  });
  return holds;
}

// The first of that name, at any depth.
std::string_view operand_within(const Reason& reason, std::string_view name) {
  for (const Reason::Operand& operand : reason.operands()) {
    if (operand.name == name && operand.parts.empty()) return operand.text;
    for (const Reason& part : operand.parts) {
      if (const std::string_view found = operand_within(part, name); !found.empty()) return found;
    }
  }
  return {};
}

bool exceeds_whole_node(const Rejection& rejection) {
  return rejection.plugin == "NodeResourcesFit" && rejection.status.code != Code::Unschedulable;
}

Reason label_of(const Rejection& rejection) {
  if (rejection.plugin == "NodeUnschedulable") return Reason("Group.Cordoned");
  if (const std::string_view taint = operand_of(rejection, "taint"); !taint.empty())
    return Reason("Group.Tainted").with("taint", taint);
  const std::string message = join(split(rejection.status.message(), "node(s) "), "");
  return exceeds_whole_node(rejection) ? Reason("Group.TooSmall").with("message", message)
                                       : Reason::verbatim(message);
}

using NodeNames = std::unordered_set<Symbol>;

struct KnownFalseRoom {
  std::optional<NodeNames> nodes;
};

// Those that are leaving or serverless.
const NodeNames& false_room_in(Sandbox& sandbox) {
  std::optional<NodeNames>& nodes = sandbox.notes().get<KnownFalseRoom>().nodes;
  if (nodes) return *nodes;
  nodes.emplace();
  sandbox.start().objects().each<Node>([&](const Node& node) {
    if (is_leaving(node) || is_serverless(node)) nodes->insert(node.id);
  });
  return *nodes;
}

class Surveyor {
 public:
  Surveyor(Handle& handle, const Profile& profile, const Pod& pod, NodeSpan nodes,
           const NodeNames& false_room)
      : pod_(pod), false_room_(false_room), nodes_(nodes), cycle_(handle, profile, pod, nullptr) {
    Cycle usual(handle, profile, pod, nullptr);
    named_ = usual.run_pre_filter_plugins();
  }

  Survey run(std::size_t most_nodes) {
    std::vector<Rejection> refusals = cycle_.run_every_pre_filter_plugin();
    // Several volume plugins each notice the same missing claim.
    for (Rejection& refusal : refusals) {
      const auto is_same = [&](const Rejection& told) {
        return told.status.reasons == refusal.status.reasons;
      };
      if (std::ranges::none_of(survey_.pod_blockers, is_same))
        survey_.pod_blockers.push_back(std::move(refusal));
    }
    group_of_.assign(nodes_.size(), 0);
    for (const PluginIndex filter : cycle_.profile.at(Point::Filter)) {
      if (cycle_.runs_filter(filter)) add_column(filter);
    }
    set_apart_false_room();

    std::vector<std::vector<std::size_t>> members(group_count_);
    for (std::size_t i = 0; i < nodes_.size(); ++i) members[group_of_[i]].push_back(i);
    std::vector<std::pair<Rank, LikeNodes>> ranked;
    for (std::vector<std::size_t>& group : members) {
      if (!group.empty()) ranked.push_back(describe(group, most_nodes));
    }
    sort_stably(ranked, {}, [](const auto& entry) { return entry.first; });
    for (auto& [rank, group] : ranked) survey_.groups.push_back(std::move(group));
    find_fragmentation();
    return std::move(survey_);
  }

 private:
  struct Column {
    PluginIndex plugin = 0;
    std::vector<bool> rejects;  // By position among the nodes.
  };
  // Whether it is ruled out, out of bounds, or kept apart on purpose; how many things are wrong;
  // whether it is too small even if empty; and how much it lacks.
  using Rank = std::tuple<bool, bool, bool, std::size_t, bool, double>;

  const Nominator& nominator() const { return cycle_.handle.state.nominator; }

  bool is_unnamed(const NodeInfo& node) const {
    return named_.node_names && std::ranges::count(*named_.node_names, node.name) == 0;
  }

  // Also splits the groups, so that the nodes of each have the same answer from this filter.
  void add_column(PluginIndex filter) {
    const NodeToStatus rejected = find_all_rejections(cycle_.with_only_filter(filter), nodes_);
    if (rejected.entries.empty()) return;
    Column& column = columns_.emplace_back(Column{filter, std::vector<bool>(nodes_.size())});
    std::map<std::string, std::size_t> kinds;
    std::vector<std::size_t> kind_of;
    for (const auto& [status, plugin] : rejected.results) {
      const std::string key =
          status.is_error() ? "" : cat(name_of(status.code), status.constraint, status.message());
      kind_of.push_back(kinds.try_emplace(key, kinds.size()).first->second);
    }
    // The message may not name the taint.
    const bool by_taint = cycle_.profile.plugin(filter).name() == "TaintToleration";
    std::map<std::tuple<std::size_t, std::size_t, Symbol, Symbol>, std::size_t> parts;
    std::size_t i = 0;
    for (const auto& [node, result] : rejected.entries) {
      while (nodes_[i] != node) ++i;
      column.rejects[i] = true;
      const Taint* taint =
          by_taint ? first_barring_taint(node->node->taints, pod_.spec->tolerations) : nullptr;
      const auto [part, is_new] =
          parts.try_emplace({group_of_[i], kind_of[result], taint ? taint->key : Symbol(),
                             taint ? taint->value : Symbol()},
                            group_count_);
      group_count_ += is_new ? 1 : 0;
      group_of_[i] = part->second;
    }
  }

  // Such a node must not stand for a group in which others could be made to fit.
  void set_apart_false_room() {
    std::map<std::size_t, std::size_t> parts;
    for (std::size_t i = 0; i < nodes_.size() && !false_room_.empty(); ++i) {
      if (group_of_[i] == 0 || !false_room_.contains(nodes_[i]->name)) continue;
      const auto [part, is_new] = parts.try_emplace(group_of_[i], group_count_);
      group_count_ += is_new ? 1 : 0;
      group_of_[i] = part->second;
    }
  }

  std::pair<Rank, LikeNodes> describe(const std::vector<std::size_t>& members, std::size_t most) {
    LikeNodes group{.count = members.size()};
    std::vector<std::pair<double, std::size_t>> by_distance;
    by_distance.reserve(members.size());
    const NodeInfo* smallest = nullptr;
    const auto size_of = [](const NodeInfo* node) {
      return std::pair(node->allocatable.milli_cpu, node->allocatable.memory);
    };
    for (const std::size_t i : members) {
      const NodeInfo* node = nodes_[i];
      by_distance.emplace_back(distance_of(pod_, *node, nominator()), i);
      if ((!smallest || size_of(node) < size_of(smallest)) && holds_when_new(pod_, *node, true)) {
        smallest = node;
      }
    }
    if (smallest) group.smallest_to_hold = smallest->name;
    const std::size_t shown = std::min(most, members.size());
    std::ranges::partial_sort(by_distance, by_distance.begin() + shown, {}, [&](const auto& entry) {
      const NodeInfo& node = *nodes_[entry.second];
      return std::tuple(is_unnamed(node), entry.first, node.id);
    });
    for (std::size_t i = 0; i < shown; ++i) group.nodes.push_back(report(by_distance[i].second));

    const Node& nearest = *nodes_[by_distance.front().second]->node;
    const std::size_t faults = distinct_blockers(group.nearest()).size();
    group.title = title_of(group.nearest());
    if (faults == 0)
      group.title =
          survey_.pod_blockers.empty() ? Reason("Group.Fits") : Reason("Group.NothingElseBlocks");
    const bool is_guarded =
        std::ranges::any_of(barring_taints(pod_, nearest), [&](const Taint& taint) {
          return !guard_of(taint, pod_).empty() && taint.key != kUnschedulableTaint;
        });
    group.is_ruled_out = is_unnamed(*nodes_[by_distance.front().second]);
    return {Rank{group.is_ruled_out, faults > 0 && is_out_of_bounds(nearest, pod_),
                 is_guarded && faults > 0, faults, is_too_small(group.nearest()),
                 by_distance.front().first},
            std::move(group)};
  }

  NodeReport report(std::size_t i) {
    const NodeInfo& node = *nodes_[i];
    NodeReport report{node.name};
    bool is_cordoned = false;
    for (const auto& [plugin, rejects] : columns_) {
      if (!rejects[i]) continue;
      NodeVerdict account;
      cycle_.with_only_filter(plugin).run_filter_plugins_with_nominated_pods(node, &account);
      if (!account.rejection) continue;
      if (!account.nominated.empty())
        account.rejection->detail.asides.push_back(
            Reason("Blocker.CountsNominatedPods").with("pods", account.nominated));
      const bool is_first =
          is_unnamed(node) ? named_.narrowers.has(plugin) : report.blockers.empty();
      is_cordoned |= account.rejection->plugin == "NodeUnschedulable";
      const Taint* taint = first_barring_taint(node.node->taints, pod_.spec->tolerations);
      const bool mirrors_cordon = is_cordoned && account.rejection->plugin == "TaintToleration" &&
                                  taint && taint->key == kUnschedulableTaint;
      report.blockers.push_back({std::move(*account.rejection),
                                 !is_first || !survey_.pod_blockers.empty(), mirrors_cordon});
    }
    return report;
  }

  void find_fragmentation() {
    const auto fit = cycle_.profile.find(Symbol("NodeResourcesFit"));
    if (!survey_.pod_blockers.empty() || survey_.fits()) return;
    std::vector<const NodeInfo*> usable;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
      const auto allows = [&](const Column& each) {
        return each.plugin == fit || !each.rejects[i];
      };
      if (std::ranges::all_of(columns_, allows) && free_on(*nodes_[i], kPods) > 0)
        usable.push_back(nodes_[i]);
    }
    // No packing of the other pods helps one that is larger than each node.
    const auto could_hold = [&](const NodeInfo* node) {
      return holds_when_new(pod_, *node, false);
    };
    if (std::ranges::none_of(usable, could_hold)) return;
    bool is_truly_short = false;
    each_request(pod_, [&](Symbol name, std::int64_t amount) {
      Fragmentation found{name, amount, 0, 0, usable.size()};
      bool is_lacking = false;
      for (const NodeInfo* node : usable) {
        const std::int64_t free = free_for(pod_, *node, nominator(), name);
        found.total_free = saturating_add(found.total_free, free);
        found.largest_free = std::max(found.largest_free, free);
        is_lacking |= free < amount;
      }
      is_truly_short |= found.total_free < amount;
      if (is_lacking) survey_.fragmentation.push_back(found);
    });
    if (is_truly_short) survey_.fragmentation.clear();
    // Where one resource explains it, the others are beside the point.
    const auto fits_somewhere = [](const Fragmentation& each) {
      return each.largest_free >= each.requested;
    };
    if (!std::ranges::all_of(survey_.fragmentation, fits_somewhere))
      std::erase_if(survey_.fragmentation, fits_somewhere);
  }

  const Pod& pod_;
  const NodeNames& false_room_;
  NodeSpan nodes_;
  Cycle cycle_;
  PreFilterOutcome named_;
  std::vector<Column> columns_;
  std::vector<std::size_t> group_of_;
  std::size_t group_count_ = 1;
  Survey survey_;
};

}  // namespace

Survey survey_nodes(Sandbox& sandbox, const Pod& pod, std::size_t most_nodes,
                    std::span<const Symbol> only) {
  const SchedulerConfig& config = sandbox.now().scheduler().config();
  const Profile* own = config.profile_for(pod);
  Survey survey;
  sandbox.consult([&](Handle& handle) {
    std::vector<const NodeInfo*> some;
    for (const Symbol name : only) {
      if (const NodeInfo* node = handle.cache().find_node(name)) some.push_back(node);
    }
    const NodeSpan nodes = only.empty() ? handle.cache().nodes() : NodeSpan(some);
    survey =
        Surveyor(handle, own ? *own : config.profiles.front(), pod, nodes, false_room_in(sandbox))
            .run(most_nodes);
  });
  return survey;
}

const LikeNodes& largest_group(const Survey& survey) {
  return *std::ranges::max_element(survey.groups, {}, [](const LikeNodes& group) {
    return group.is_ruled_out ? 0 : group.count;
  });
}

std::vector<const Blocker*> distinct_blockers(const NodeReport& node) {
  std::vector<const Blocker*> found;
  for (const Blocker& blocker : node.blockers) {
    if (!blocker.mirrors_cordon) found.push_back(&blocker);
  }
  return found;
}

Reason title_of(const NodeReport& node) {
  std::vector<Reason> labels;
  for (const Blocker* blocker : distinct_blockers(node))
    labels.push_back(label_of(blocker->rejection));
  return join_reasons(labels, "List.Plus");
}

bool is_too_small(const NodeReport& node) {
  return std::ranges::any_of(node.blockers, exceeds_whole_node, &Blocker::rejection);
}

std::int64_t free_for(const Pod& pod, const NodeInfo& node, const Nominator& nominator,
                      Symbol resource) {
  std::int64_t free = free_on(node, resource);
  if (nominator.empty()) return free;
  for (const PodRef& other : nominator.pods_on(node.name)) {
    if (other->uid != pod.uid && other->priority() >= pod.priority())
      free -= std::min(free, other->request().total.get(resource));
  }
  return free;
}

std::int64_t requested_by_daemons(const NodeInfo& node, Symbol resource) {
  std::int64_t sum = 0;
  for (const PodRef& pod : node.pods) {
    if (is_daemon(*pod)) sum = saturating_add(sum, pod->request().total.get(resource));
  }
  return sum;
}

std::vector<Shortfall> shortfalls_on(const Pod& pod, const NodeInfo& node) {
  std::vector<Shortfall> found;
  each_request(pod, [&](Symbol name, std::int64_t amount) {
    if (amount > free_on(node, name)) found.push_back({name, amount, free_on(node, name)});
  });
  return found;
}

Reason account_of(const Rejection& rejection) {
  return rejection.detail.reason.empty() ? Reason::verbatim(rejection.status.message())
                                         : rejection.detail.whole();
}

std::string_view operand_of(const Rejection& rejection, std::string_view name) {
  return operand_within(rejection.detail.reason, name);
}

}  // namespace schedscope
