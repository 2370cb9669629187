#include "diagnose/messages/grammar.h"

#include <algorithm>

#include "diagnose/messages/stages.h"
#include "diagnose/messages/wordings.h"

namespace schedscope {
namespace {

constexpr std::size_t kMostClauses = 200;

Clause unknown_clause(Cursor& cursor) {
  return {.text = cursor.take_unknown_clause(), .meaning = Reason("Clause.Unknown")};
}

// Reads the lists of the scheduler and of Cluster Autoscaler: "2 this, 3 that".
class ClauseList {
 public:
  explicit ClauseList(Cursor& cursor) : cursor_(cursor) {}

  // `also` is the place whose wordings may come beside the filters'.
  std::vector<Clause> take(Place also) {
    std::vector<Clause> clauses;
    while (clauses.size() < kMostClauses) {
      const Cursor before = cursor_;
      std::optional<Clause> clause;
      if (cursor_.take(clauses.empty() ? " " : ", ")) clause = take_clause(also, clauses.empty());
      if (!clause) {
        cursor_ = before;
        break;
      }
      clauses.push_back(std::move(*clause));
    }
    return clauses;
  }

  // The oldest kind of wording that was met.
  Place age() const { return age_; }

 private:
  std::optional<Clause> take_clause(Place also, bool is_first) {
    const bool starts_line = cursor_.is_at_line_end();
    std::optional<std::int64_t> count = cursor_.take_count();
    if (count) cursor_.take(" ");
    const Cursor start = cursor_;
    auto known = take_known_clause(
        cursor_, {Place::Filter, Place::OldFilter, Place::Predicate, Place::EveryNode, also});
    // Until 1.8 the count followed its reason.
    if (Cursor after = cursor_; known && !count && after.take(" (")) {
      if (const auto late = after.take_count(); late && after.take(")")) {
        count = late;
        cursor_ = after;
        known->place = Place::Predicate;
      }
    }
    if (known && !goes_on_in_unknown_words()) {
      if (known->place == Place::OldFilter || known->place == Place::Predicate)
        age_ = std::max(age_, known->place);
      known->clause.count = count;
      return std::move(known->clause);
    }
    cursor_ = start;
    const bool is_next_row = starts_line && is_first;
    if (is_next_row || (!count && !is_first) || cursor_.sees("preemption:")) return std::nullopt;
    Clause clause = unknown_clause(cursor_);
    clause.count = count;
    return clause.text.empty() || clause.text.starts_with('.') ? std::nullopt
                                                               : std::optional(clause);
  }

  bool goes_on_in_unknown_words() const {
    Cursor ahead = cursor_.fresh();
    return !ahead.is_at_line_end() && !ahead.sees(",") && !ahead.take_unknown_clause().empty() &&
           ahead.take(",") && ahead.sees_count();
  }

  Cursor& cursor_;
  Place age_ = Place::Filter;
};

std::optional<std::int64_t> take_node_count(Cursor& cursor) {
  Cursor trial = cursor;
  const auto nodes = trial.take("0/") ? trial.take_count() : std::nullopt;
  if (!nodes || !trial.take(" nodes are available:")) return std::nullopt;
  cursor = trial;
  return nodes;
}

// What PostFilter said follows the filters' sentence.
void take_post_filter(Cursor& cursor, DecodedMessage& message) {
  for (std::string_view joint = " "; message.preemption.size() < kMostClauses; joint = ", ") {
    Cursor trial = cursor;
    if (!trial.take(joint)) return;
    const bool is_preemption = trial.take("pod group preemption: ") || trial.take("preemption: ");
    if (is_preemption && take_node_count(trial)) {
      for (Clause& clause : ClauseList(trial).take(Place::PostFilter)) {
        if (clause.is_known && clause.plugin != "DefaultPreemption") {
          clause.meaning = Reason("Clause.EvenAfterEviction");
          clause.advice = {};
          clause.command.clear();
        }
        message.preemption.push_back(std::move(clause));
      }
    } else if (auto known = take_known_clause(trial, {Place::PostFilter})) {
      message.preemption.push_back(std::move(known->clause));
    } else if (is_preemption && !trial.is_at_line_end()) {
      message.preemption.push_back(unknown_clause(trial));
    } else {
      return;
    }
    if (!trial.sees("...")) trial.take(".");
    cursor = trial;
  }
}

// Messages that are about the pod, and count no node.
void sum_up_uncounted(DecodedMessage& message) {
  message.summary = Reason(message.clauses.back().is_about_pod ? ReasonCode("Message.AboutPod")
                                                               : "Message.NoNodeFits");
  if (message.nodes && message.clauses.back().is_about_pod)
    message.limits.push_back(Reason("MessageLimit.NoNodeWasTried"));
}

bool take_fit_error(Cursor& cursor, DecodedMessage& message) {
  message.nodes = take_node_count(cursor);
  const bool has_opening =
      message.nodes ||
      cursor.take("No nodes are available that match all of the following predicates::") ||
      cursor.take("No nodes are available that match all of the predicates:") ||
      cursor.take("fit failure summary on nodes :");
  // People also paste the clauses alone. The first must then be beyond doubt.
  if (!has_opening) {
    Cursor ahead = cursor.fresh();
    ahead.take_count();
    const auto first =
        take_known_clause(ahead, {Place::Filter, Place::OldFilter, Place::EveryNode});
    if (!first) return false;
    const Clause& clause = first->clause;
    if (clause.meaning.is("Clause.Insufficient") && !is_resource_name(clause.name)) return false;
  }
  ClauseList list(cursor);
  message.clauses = list.take(Place::PostFilter);
  const bool is_whole = !cursor.sees("...") && cursor.take(".");
  take_post_filter(cursor, message);
  const bool is_marked_as_cut = cursor.take(" ...");

  const auto is_about_nodes = [](const Clause& clause) {
    return clause.count && !clause.is_about_pod;
  };
  if (message.clauses.empty()) {
    message.summary =
        Reason(message.nodes == 0 ? ReasonCode("Clause.NoNodes") : "Message.NoReason");
  } else if (std::ranges::any_of(message.clauses, is_about_nodes)) {
    count_stages(message, list.age());
  } else {
    sum_up_uncounted(message);
  }
  if (is_marked_as_cut || (message.nodes && !is_whole && message.stages.empty()))
    message.limits.push_back(Reason("MessageLimit.CutShort"));
  return true;
}

// The filter ran on a new, empty node of a group.
void restate_for_new_node(Clause& clause) {
  if (clause.plugin.empty()) return;
  clause.command.clear();
  if (clause.plugin != "NodeResourcesFit") {
    clause.meaning = Reason("Clause.OfNewNode").with("meaning", clause.meaning);
    return;
  }
  const bool may_be_unseen =
      clause.meaning.is("Clause.InsufficientExtended") || clause.name == "ephemeral-storage";
  clause.meaning = Reason("Clause.GroupTooSmall");
  clause.advice = may_be_unseen ? Reason("Try.GroupWithResource").with("name", clause.name)
                                : Reason("Try.LargerGroup");
}

bool take_scale_down(Cursor& cursor, DecodedMessage& message) {
  struct Event {
    std::string_view wording;
    ReasonCode meaning;
    bool is_refusal = false;
  };
  constexpr Event kEvents[] = {
      {"deleting pod for node scale down", "Message.ScalingDown"},
      {"marked the node as toBeDeleted/unschedulable", "Message.RemovingNode"},
      {"Scale-down: removing", "Message.RemovingNode"},
      {"removed by cluster autoscaler", "Message.RemovedNode"},
      {"Scale-down: node {name} removed", "Message.RemovedNode"},
      {"Scale-down: empty node {name} removed", "Message.RemovedNode"},
      {"failed to delete pod for ScaleDown", "Message.ScaleDownCannotEvict", true},
      {"failed to forcefully delete pod for ScaleDown", "Message.ScaleDownCannotEvict", true},
      {"failed to drain the node", "Message.ScaleDownCannotEvict", true},
      {"failed to mark the node as toBeDeleted", "Message.ScaleDownCannotTaint", true},
      {"failed to delete empty node", "Message.ScaleDownCannotDelete", true},
      {"failed to delete the node", "Message.ScaleDownCannotDelete", true},
  };
  for (const auto& [wording, meaning, is_refusal] : kEvents) {
    if (Captures found; !cursor.take(wording, &found)) continue;
    message.source = "cluster-autoscaler";
    message.is_refusal = is_refusal;
    message.is_about_placed_pod = is_refusal;
    message.summary = Reason(meaning);
    return true;
  }
  return false;
}

bool take_scale_up(Cursor& cursor, DecodedMessage& message) {
  message.source = "cluster-autoscaler";
  if (Captures found; cursor.take("pod triggered scale-up: [{detail}]", &found)) {
    message.is_refusal = false;
    message.summary = Reason("Message.ScalingUp");
    for (const std::string_view group : split(found["detail"], "}")) {
      Captures parts;
      const std::string_view name = split(group, "/").back();  // GKE's is an address.
      Cursor within(name, std::min(name.find_first_not_of(" {"), name.size()));
      const std::size_t blank = within.rest().find(' ');
      if (blank == std::string_view::npos) continue;
      const std::string_view group_name = within.rest().substr(0, blank);
      within = Cursor(within.rest(), blank);
      if (!within.take("{from}->{to} (max: {most})", &parts)) continue;
      message.clauses.push_back({.text = cat(group_name, ' ', within.spelt()),
                                 .name = std::string(group_name),
                                 .is_known = true,
                                 .meaning = Reason("Clause.GroupGrows")
                                                .with("from", parts["from"])
                                                .with("to", parts["to"])
                                                .with("most", parts["most"])});
    }
    message.limits.push_back(Reason("MessageLimit.NodeMayNotCome"));
    return true;
  }
  // Its log has a line for each group.
  if (Captures group;
      cursor.take("can't be scheduled on {detail}, predicate checking error:", &group)) {
    message.clauses = ClauseList(cursor).take(Place::GroupCause);
    cursor.take("; predicateName={plugin}; reasons: {detail}");
    for (Clause& clause : message.clauses) restate_for_new_node(clause);
    message.summary = Reason("Message.OneGroupDoesNotSuit")
                          .with("name", trimmed(split(group["detail"], "/").back()));
    return true;
  }
  if (!cursor.take("pod didn't trigger scale-up")) return false;
  cursor.take(" (it wouldn't fit if a new node is added)");
  if (cursor.take(":")) message.clauses = ClauseList(cursor).take(Place::GroupCause);
  std::vector<std::string> at_a_limit;
  for (Clause& clause : message.clauses) {
    if (clause.plugin.empty() && clause.is_known) at_a_limit.push_back(clause.text);
    restate_for_new_node(clause);
  }
  if (message.clauses.empty()) {
    message.summary = Reason("Message.NoScaleUpNoReason");
    return true;
  }
  message.summary = at_a_limit.empty()
                        ? Reason("Message.NoGroupSuits")
                        : Reason("Message.GroupCannotGrow").with("reasons", at_a_limit);
  message.limits.push_back(Reason("MessageLimit.CountsGroups"));
  return true;
}

// A cause's free text may have been wrapped. It goes on to the next cause, if one follows.
bool take_cause_separator(Cursor& cursor) {
  constexpr std::size_t kFurthest = 1500;
  if (cursor.take("; ")) return true;
  const std::string_view ahead = cursor.rest().substr(0, kFurthest);
  const std::size_t end = ahead.find(';');
  if (end == std::string_view::npos || ahead.find("schedule pod") < end) return false;
  Cursor trial = cursor;
  trial.skip(end);
  trial.take("; ");
  Cursor next = trial.fresh();
  if (!next.sees("incompatible with") && !take_known_clause(next, {Place::PoolCause})) return false;
  cursor = trial;
  return true;
}

bool take_karpenter(Cursor& cursor, DecodedMessage& message) {
  message.source = "karpenter";
  if (Captures found; cursor.take("Pod should schedule on: {name}", &found) ||
                      cursor.take("Pod should schedule on {name}", &found)) {
    message.is_refusal = false;
    message.summary = Reason("Message.Nominated").with("name", found["name"]);
    message.limits.push_back(Reason("MessageLimit.NodeMayNotCome"));
    return true;
  }
  // Its log has the causes without these words.
  if (!cursor.take("Failed to schedule pod, ") && !cursor.take("Could not schedule pod, ") &&
      !cursor.sees("incompatible with nodepool") && !cursor.sees("did not tolerate taint (") &&
      !cursor.sees("incompatible requirements,") && !cursor.sees("all available instance types") &&
      !cursor.sees("no instance type "))
    return false;
  std::size_t causes = 0;
  do {
    Captures pool;
    const bool names_pool = cursor.take("incompatible with nodepool \"{name}\", ", &pool) ||
                            cursor.take("incompatible with provisioner \"{name}\", ", &pool);
    if (names_pool) cursor.take("daemonset overhead={{detail}}, ");
    auto known = take_known_clause(cursor, {Place::PoolCause});
    Clause clause = known ? std::move(known->clause) : unknown_clause(cursor);
    clause.pool = pool["name"];
    const auto is_same = [&](const Clause& other) {
      return other.text == clause.text && other.pool == clause.pool;
    };
    if (!clause.text.empty() && std::ranges::none_of(message.clauses, is_same))
      message.clauses.push_back(std::move(clause));
  } while (++causes < kMostClauses && take_cause_separator(cursor));
  message.summary = Reason("Message.NoPoolSuits");
  message.limits.push_back(Reason("MessageLimit.ReadEveryPool"));
  return true;
}

bool take_admission(Cursor& cursor, DecodedMessage& message) {
  const bool is_owners = cursor.take("Error creating: ") ||
                         cursor.take("Pod {pod} in StatefulSet {set} failed error: ");
  const bool is_forbidden = cursor.take("pods \"{pod}\" is forbidden: ");
  if (is_owners) cursor.take("Internal error occurred: ");
  if (is_forbidden) cursor.take("[");
  cursor = cursor.fresh();  // Pods that are refused alike share the rest.
  do {
    auto known = take_known_clause(cursor, {Place::Admission});
    if (!known && (is_owners || is_forbidden))
      known = take_known_clause(cursor, {Place::OwnersRefusal});
    if (!known) break;
    message.clauses.push_back(std::move(known->clause));
  } while (message.clauses.size() < kMostClauses && cursor.take(", "));
  // A user's lack of rights is no news about a pod.
  if (message.clauses.empty() && is_owners && is_forbidden)
    message.clauses.push_back(unknown_clause(cursor));
  message.source = "admission";
  message.summary = Reason("Message.NeverCreated");
  return !message.clauses.empty();
}

bool take_single_clause(Cursor& cursor, DecodedMessage& message) {
  struct Author {
    Place place;
    std::string_view source;
    ReasonCode summary;
  };
  static constexpr Author kAuthors[] = {
      {Place::CloudFailure, "cluster-autoscaler", "Message.ScaleUpFailed"},
      {Place::Fargate, "scheduler", "Message.NoFargateNode"},
      {Place::Kubelet, "kubelet", "Message.KubeletStopped"},
      {Place::Victim, "scheduler", "Message.Preempted"}};
  auto known = take_known_clause(
      cursor, {Place::CloudFailure, Place::Fargate, Place::Kubelet, Place::Victim});
  if (!known) return false;
  const Author& author = *std::ranges::find(kAuthors, known->place, &Author::place);
  message.source = author.source;
  message.summary = Reason(author.summary);
  message.is_about_placed_pod = known->place == Place::Kubelet || known->place == Place::Victim;
  message.is_refusal = known->place != Place::Victim;
  message.clauses.push_back(std::move(known->clause));
  return true;
}

}  // namespace

std::optional<DecodedMessage> take_message(Cursor& cursor) {
  for (const auto take : {take_scale_up, take_scale_down, take_karpenter, take_admission,
                          take_single_clause, take_fit_error}) {
    Cursor trial = cursor.fresh();
    DecodedMessage message{.source = "scheduler"};
    if (!take(trial, message) || trial.position() == cursor.position()) continue;
    message.text = trimmed(trial.spelt());
    cursor = trial;
    return message;
  }
  return std::nullopt;
}

DecodedMessage take_unknown_message(Cursor& cursor) {
  DecodedMessage message{.source = "scheduler", .summary = Reason("Message.UnknownWording")};
  cursor.take_unknown_clause();
  while (cursor.take(", ")) cursor.take_unknown_clause();
  message.text = cursor.spelt();
  message.clauses.push_back({.text = message.text, .meaning = Reason("Clause.Unknown")});
  return message;
}

}  // namespace schedscope
