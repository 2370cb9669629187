// The operations on a case: a cluster that is loaded once, and then asked about.

#include "wire/diagnosis_json.h"

#include "api/amounts.h"
#include "diagnose/blockers/gaps.h"
#include "diagnose/blockers/group_standing.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/owners/finding.h"
#include "diagnose/questions/capacity.h"
#include "diagnose/questions/drain_outcome.h"
#include "diagnose/questions/hand_over.h"
#include "diagnose/questions/node_sample.h"
#include "diagnose/questions/why_pending.h"
#include "evidence/evidence.h"
#include "trace/rejection_json.h"
#include "wire/operations.h"
#include "wire/pod_groups_json.h"
#include "wire/report_json.h"
#include "wire/request.h"
#include "wire/surroundings_json.h"
#include "wire/trace_json.h"
#include "wire/view_json.h"

namespace schedscope {
namespace {

void write_node_report(JsonWriter& out, const NodeReport& node) {
  out.field("name", node.name);
  out.key("blockers").objects(node.blockers, [&](const Blocker& blocker) {
    write_rejection_fields(out, blocker.rejection);
    out.field_if("beyondFirst", blocker.beyond_first);
  });
}

void write_groups(JsonWriter& out, const std::vector<LikeNodes>& groups) {
  out.key("groups").objects(groups, [&](const LikeNodes& group) {
    out.reason_field("title", group.title);
    out.field("count", group.count);
    out.key("nodes").objects(group.nodes,
                             [&](const NodeReport& node) { write_node_report(out, node); });
  });
}

// Joins the two lists as text, since a prelude can be long.
std::string all_steps_of(const Fix& fix) {
  if (fix.prelude == "[]") return fix.steps;
  return cat(fix.prelude.substr(0, fix.prelude.size() - 1), ',',
             std::string_view(fix.steps).substr(1));
}

void write_fixes(JsonWriter& out, const Pod& pod, const std::vector<Fix>& fixes,
                 bool with_steps = true) {
  out.objects(fixes, [&](const Fix& fix) {
    out.reason_field("summary", fix.summary);
    out.key("kinds").array(fix.kinds);
    if (with_steps) out.key("steps").raw(all_steps_of(fix));
    out.field("pod", pod.key);
    out.field("node", fix.node);
    out.key("commands").array(fix.commands);
    out.reason_list("sideEffects", fix.side_effects);
    out.key("victims").array(fix.victims);
    out.field_if("moreVictims", fix.victims_left_out);
    out.key("alsoPlaced").array(fix.also_placed);
    out.field_if("moreAlsoPlaced", fix.also_placed_left_out);
    out.reason_field("guard", fix.guard);
    out.field_if("waitsForFlush", fix.waits_for_flush);
  });
}

void write_retries(JsonWriter& out, const Retries& retries) {
  out.key("rejectedBy").array(retries.rejected_by);
  out.key("wakes").objects(retries.wakes, [&](const Retries::Wake& wake) {
    out.reason_field("event", wake.event);
    out.field("plugin", wake.plugin);
    out.reason_field("when", wake.when);
  });
  out.reason_list("ignores", retries.ignores);
  out.key("unheard").array(retries.unheard);
  out.field("flush", retries.flush);
}

void write_group_figures(JsonWriter& out, const GroupFigures& group) {
  out.field("key", group.key);
  out.field_if("minCount", group.min_count);
  out.field("members", group.members);
  out.field("placed", group.placed);
  out.field_if("fit", group.fit);
  out.field_if("domain", group.domain);
}

void write_pod_diagnosis(JsonWriter& out, const PodDiagnosis& found, bool with_long_steps) {
  out.field("status", found.status);
  out.reason_field("summary", found.summary);
  if (found.owner) {
    out.key("owner").object([&] {
      out.field("kind", found.owner->kind);
      out.field("name", found.owner->name);
      out.field_if("inferred", found.owner->inferred);
    });
  }
  if (found.pod_group)
    out.key("podGroup").object([&] { write_group_figures(out, *found.pod_group); });
  out.field_if("node", found.node);
  out.field_if("message", found.message);
  out.field_if("reported", found.reported);
  out.reason_field("disagreement", found.disagreement);
  out.key("podBlockers").objects(found.survey.pod_blockers, [&](const Rejection& refusal) {
    write_rejection_fields(out, refusal);
  });
  write_groups(out, found.survey.groups);
  if (found.survey.groups_left_out > 0) {
    out.key("moreGroups").object([&] {
      out.field("count", found.survey.groups_left_out);
      out.field("nodes", found.survey.nodes_left_out);
    });
  }
  out.key("fragmentation").objects(found.survey.fragmentation, [&](const Fragmentation& each) {
    const std::vector<std::string> amounts =
        format_comparable(each.resource, {each.requested, each.total_free, each.largest_free});
    out.field("resource", each.resource);
    out.field("requested", amounts[0]);
    out.field("totalFree", amounts[1]);
    out.field("largestFree", amounts[2]);
    out.field("nodes", each.nodes);
  });
  write_fixes(out.key("fixes"), *found.pod, found.fixes);
  write_fixes(out.key("lastResorts"), *found.pod, found.last_resorts);
  if (!found.long_fixes.empty())
    write_fixes(out.key("longFixes"), *found.pod, found.long_fixes, with_long_steps);
  if (found.retries) out.key("retries").object([&] { write_retries(out, *found.retries); });
  write_notes(out, found.notes);
  write_gaps(out, found.gaps);
  out.field_if("abridged", found.abridged);
}

void write_case(JsonWriter& out, LoadedCluster& cluster, Symbol ns) {
  constexpr std::size_t kMostNotStarted = 100;
  write_release(out.key("release"), cluster.world().scenario());
  out.field("basis", cluster.is_run() ? "run" : "objects");
  out.field("nodeCount", cluster.objects().all(Node::kKind).size());
  out.field("podCount", cluster.objects().all(Pod::kKind).size());
  std::vector<PodRef> pods = cluster.not_started();
  std::erase_if(pods, [&](const PodRef& pod) { return !is_asked_about(*pod, ns); });
  out.key("notStarted").object([&] {
    out.field("count", pods.size());
    out.key("pods").objects(std::span(pods).first(std::min(pods.size(), kMostNotStarted)),
                            [&](const PodRef& pod) {
                              out.field("pod", pod->key);
                              out.field("node", pod->node_name);
                              out.field_if("reason", why_not_started(*pod));
                            });
  });
  write_surroundings(out, cluster, ns);
  write_gaps(out, general_gaps(cluster));
  out.reason_list("warnings", cluster.warnings());
  out.key("waiting").array(cluster.waiting(), [&](const PodRef& pod) { out.value(pod->key); });
}

// Of a large cluster, a group's picture has only the placement that came nearest.
Survey survey_to_illustrate(Sandbox& sandbox, const Pod& pod, const GroupStanding* standing,
                            std::optional<GroupCycleRecord>& cycle) {
  sandbox.reset();
  if (standing) cycle = standing->cycle;
  if (!standing || !standing->stuck ||
      is_small_enough_to_show(sandbox.start().scheduler().state().cache.nodes()))
    return survey_nodes(sandbox, pod, SIZE_MAX);
  cycle->placements = {*standing->nearest_placement()};
  cycle->reported = 0;
  return survey_stuck_member(sandbox, *standing, SIZE_MAX);
}

void write_illustration(JsonWriter& out, LoadedCluster& cluster, const Pod& pod,
                        const Profile& profile, std::span<const SupposedPod> supposed) {
  const GroupStanding* standing = standing_for(cluster, pod);
  std::optional<GroupCycleRecord> cycle;
  const Survey survey = survey_to_illustrate(cluster.sandbox(), pod, standing, cycle);
  std::vector<Symbol> trial_nodes;
  for (const PodRef& member : standing ? standing->waiting : std::vector<PodRef>())
    trial_nodes.push_back(standing->trial_node_of(*member));
  Examination exam(cluster.world(), profile, pod, supposed);
  const NodeSample sample = sample_nodes(exam, survey, trial_nodes);
  std::vector<const NodeInfo*> shown;
  shown.reserve(sample.members.size());
  for (const auto& [name, member] : sample.members)
    shown.push_back(exam.handle().cache().find_node(name));
  exam.show_only(std::move(shown));

  write_view_of(out.key("view"), cluster.world(), exam.shown(), pod);
  write_evidence(out.key("evidence"), exam);
  out.key("nodes").objects(sample.members, [&](const auto& entry) {
    write_node_report(out, *entry.second.report);
    out.field("others", entry.second.others);
  });
  if (cycle) out.key("cycle").object([&] { write_group_cycle(out, *cycle); });
  out.key("mixedLabels").array(sample.mixed_labels);
  out.key("placedFirst").array(exam.shown(), [&](const NodeInfo* node) {
    for (const PodRef& other : node->pods) {
      if (cluster.placed_first().contains(other->key)) out.value(other->key);
    }
  });
}

void write_capacity(JsonWriter& out, std::string_view pod, const Capacity& capacity) {
  out.field("pod", pod);
  out.field("copies", capacity.copies);
  out.field_if("atLeast", capacity.at_least);
  out.key("nodes").map(capacity.nodes);
  out.reason_field("message", capacity.message);
  write_groups(out, capacity.groups);
  out.reason_list("caveats", capacity.caveats);
}

void write_drain(JsonWriter& out, const DrainOutcome& outcome) {
  const auto write_place = [&](const auto& entry) {
    out.field("pod", entry.first);
    out.field("node", entry.second);
  };
  out.key("nodes").array(outcome.nodes);
  out.key("steps").raw(outcome.steps);
  out.key("moved").objects(outcome.moved, write_place);
  out.key("returned").objects(outcome.returned, write_place);
  out.key("stranded").objects(outcome.stranded, [&](const auto& entry) {
    out.field("pod", entry.first);
    // A replacement that the scheduler has not tried has no message.
    if (entry.second.empty()) out.field("message", "");
    out.reason_field("message", entry.second);
  });
  out.key("blocked").objects(outcome.blocked, [&](const auto& entry) {
    out.field("pod", entry.first);
    out.key("budgets").array(entry.second);
  });
  out.key("stuck").array(outcome.stuck);
  out.key("lost").array(outcome.lost);
  out.key("victims").array(outcome.victims);
  out.key("unjudged").array(outcome.unjudged);
  out.key("staying").array(outcome.staying);
  write_gaps(out, outcome.gaps);
  out.reason_list("caveats", outcome.caveats);
}

std::string case_name(const Request& request) {
  return std::string(request["case"].required().text());
}

void answer_open_case(const Request& request, JsonWriter& out) {
  Session& session = request.session();
  session.cases.erase(case_name(request));  // First, so that two large clusters are never held.
  const auto opened = request["run"]
                          ? std::make_shared<LoadedCluster>(request.world())
                          : std::make_shared<LoadedCluster>(request.text(), request.scenario_text(),
                                                            session.host.get());
  session.cases[case_name(request)] = opened;
  out.object([&] { write_case(out, *opened, request["namespace"].symbol()); });
}

void answer_diagnose(const Request& request, JsonWriter& out) {
  LoadedCluster& cluster = case_asked(request);
  const std::string_view pod = request["pod"].required().text();
  out.object([&] {
    write_pod_diagnosis(out, diagnose_pod(cluster, pod, request["thorough"].flag()),
                        request["longSteps"].flag());
  });
}

void answer_illustrate(const Request& request, JsonWriter& out) {
  LoadedCluster& cluster = case_asked(request);
  const PodRef given = cluster.find_waiting(request["pod"].required().text());
  const PodRef pod = cluster.objects().find<Pod>(given->key);
  const Profile* profile = cluster.world().scheduler().config().profile_for(*given);
  if (!pod || pod->is_assigned() || !profile) return out.raw("null");
  out.object([&] { write_illustration(out, cluster, *pod, *profile, request.supposition()); });
}

void answer_capacity(const Request& request, JsonWriter& out) {
  constexpr std::int32_t kUsualCopies = 1000;
  constexpr std::int32_t kMostCopies = 100'000;
  LoadedCluster& cluster = case_asked(request);
  const std::string_view pod = request["pod"].required().text();
  const std::int32_t limit = request["limit"].int32(kUsualCopies, 1, kMostCopies);
  out.object([&] { write_capacity(out, pod, capacity_for(cluster, pod, limit)); });
}

void answer_drain(const Request& request, JsonWriter& out) {
  const DrainOutcome outcome =
      drain_outcome(case_asked(request), request["nodes"].symbols(), request["zones"].symbols());
  out.object([&] { write_drain(out, outcome); });
}

void answer_hand_over(const Request& request, JsonWriter& out) {
  LoadedCluster& cluster = case_asked(request);
  const auto excerpt =
      hand_over(cluster, request["pod"].required().text(), request.session().host.get());
  if (!excerpt) return out.raw("null");
  out.object([&] {
    out.key("scenario").raw(excerpt->scenario);
    out.field("pod", excerpt->pod);
  });
}

void answer_close_case(const Request& request, JsonWriter& out) {
  request.session().cases.erase(case_name(request));
  out.raw("null");
}

}  // namespace

void write_gaps(JsonWriter& out, const std::vector<Gap>& gaps) {
  out.key("gaps").objects(gaps, [&](const Gap& gap) {
    out.field("topic", gap.topic);
    out.reason_field("message", gap.message);
    out.field("command", gap.command);
    out.field_if("decisive", gap.decisive);
  });
}

LoadedCluster& case_asked(const Request& request) {
  const auto found = request.session().cases.find(case_name(request));
  if (found == request.session().cases.end()) request["case"].fail(Reason("Request.NoSuchCase"));
  return *found->second;
}

Operations diagnosis_operations() {
  static constexpr Operation kOperations[] = {
      {"openCase", answer_open_case},    {"diagnose", answer_diagnose},
      {"illustrate", answer_illustrate}, {"capacity", answer_capacity},
      {"drain", answer_drain},           {"handOver", answer_hand_over},
      {"closeCase", answer_close_case},
  };
  return kOperations;
}

}  // namespace schedscope
