// The operations on why a placed pod is on its node.

#include "diagnose/questions/why_that_node.h"
#include "evidence/evidence.h"
#include "wire/diagnosis_json.h"
#include "wire/operations.h"
#include "wire/view_json.h"

namespace schedscope {
namespace {

constexpr std::size_t kRefusingNodesNamed = 5;

void write_reconstruction(JsonWriter& out, const Reconstruction& found) {
  out.field("node", found.node);
  out.field("verdict", found.verdict);
  out.reason_field("summary", found.summary);
  out.field("feasible", found.feasible);
  out.key("ranking").objects(found.ranking, [&](const RankedNode& node) {
    out.field("node", node.name);
    out.field("total", node.total);
    out.key("scores").map(node.scores);
  });
  out.key("refusing").objects(found.refusing, [&](const RefusingNodes& alike) {
    out.reason_field("title", alike.title);
    out.field("count", alike.nodes.size());
    out.key("nodes").array(
        std::span(alike.nodes).first(std::min(alike.nodes.size(), kRefusingNodesNamed)));
  });
  out.reason_list("caveats", found.caveats);
}

// The ranked nodes and the pod's own; then, as room allows, one for each refusal, and more.
std::vector<const NodeInfo*> nodes_to_draw(const Examination& exam, const Reconstruction& found) {
  constexpr std::size_t kMostDrawn = 9;
  std::set<Symbol> names{found.node};
  for (const RankedNode& node : found.ranking) names.insert(node.name);
  for (std::size_t round = 0; round < kRefusingNodesNamed; ++round) {
    for (const RefusingNodes& alike : found.refusing) {
      if (round < alike.nodes.size() && names.size() < kMostDrawn) names.insert(alike.nodes[round]);
    }
  }
  std::vector<const NodeInfo*> nodes;
  nodes.reserve(names.size());
  for (const Symbol name : names) nodes.push_back(exam.handle().cache().find_node(name));
  return nodes;
}

void answer_reconstruct(const Request& request, JsonWriter& out) {
  const LoadedCluster& cluster = case_asked(request);
  const PodRef pod = find_placed(cluster, request["pod"].required().text());
  Examination exam(cluster.world(), profile_to_judge(cluster.world(), *pod), *pod);
  const Reconstruction found = why_that_node(cluster, *pod, exam);
  out.object([&] {
    out.key("reconstruction").object([&] { write_reconstruction(out, found); });
    if (!request["illustrated"].flag() || found.verdict == "unjudged") return;
    exam.show_only(nodes_to_draw(exam, found));
    write_view_of(out.key("view"), cluster.world(), exam.shown(), *pod);
    write_evidence(out.key("evidence"), exam);
  });
}

}  // namespace

Operations reconstruction_operations() {
  static constexpr Operation kOperations[] = {{"reconstruct", answer_reconstruct}};
  return kOperations;
}

}  // namespace schedscope
