// The operations on how many nodes a case needs.

#include "api/amounts.h"
#include "diagnose/sizing/least_nodes.h"
#include "diagnose/sizing/spare_nodes.h"
#include "wire/diagnosis_json.h"
#include "wire/operations.h"

namespace schedscope {
namespace {

void write_shortages(JsonWriter& out, const std::vector<ShortWorkload>& shortages) {
  out.objects(shortages, [&](const ShortWorkload& each) {
    out.field("workload", each.workload);
    out.field("pods", each.pods);
    out.field_if("message", each.message);
  });
}

void write_resource_need(JsonWriter& out, const ResourceNeed& need) {
  const std::vector<std::string> amounts =
      format_comparable(need.resource, {need.requested, need.allocatable, need.daemons});
  const std::int64_t room = need.allocatable - need.daemons;
  out.field("resource", need.resource);
  out.field("requested", amounts[0]);
  out.field("allocatable", amounts[1]);
  out.field("daemonSets", amounts[2]);
  out.field("nodes", need.nodes);
  out.field("percentOfNode", static_cast<std::int64_t>(100.0 * static_cast<double>(need.requested) /
                                                       static_cast<double>(room)));
}

void answer_least_nodes(const Request& request, JsonWriter& out) {
  Loss loss = Loss::None;
  if (const Field survive = request["survive"])
    loss = survive.choice({"node", "zone"}) == 0 ? Loss::Node : Loss::Zone;
  const LeastNodes answer = least_nodes(case_asked(request), request["shape"].required().text(),
                                        request["zones"].symbols(), loss);
  out.object([&] {
    out.field_if("count", answer.count);
    out.reason_field("summary", answer.summary);
    out.reason_field("limit", answer.limit);
    out.field("pods", answer.pods);
    out.key("zones").array(answer.zones);
    out.key("needs").objects(answer.needs,
                             [&](const auto& need) { write_resource_need(out, need); });
    write_shortages(out.key("withOneFewer"), answer.with_one_fewer);
    write_shortages(out.key("neverHeld"), answer.never_held);
    write_shortages(out.key("neverBack"), answer.never_back);
    if (answer.count) out.key("nodeGroup").raw(answer.node_group);
    out.reason_list("caveats", answer.caveats);
  });
}

void answer_spare_nodes(const Request& request, JsonWriter& out) {
  const SpareNodes answer = spare_nodes(case_asked(request));
  out.object([&] {
    out.reason_field("summary", answer.summary);
    out.key("spare").array(answer.spare);
    out.field("moved", answer.moved);
    out.key("needed").objects(answer.needed, [&](const auto& entry) {
      out.field("node", entry.first);
      out.reason_field("why", entry.second);
    });
    write_gaps(out, answer.gaps);
    out.reason_list("caveats", answer.caveats);
  });
}

}  // namespace

Operations sizing_operations() {
  static constexpr Operation kOperations[] = {{"leastNodes", answer_least_nodes},
                                              {"spareNodes", answer_spare_nodes}};
  return kOperations;
}

}  // namespace schedscope
