#include "wire/surroundings_json.h"

#include "diagnose/owners/finding.h"
#include "diagnose/questions/around_the_scheduler.h"

namespace schedscope {
namespace {

void write_findings(JsonWriter& out, const std::vector<Finding>& findings) {
  out.objects(findings, [&](const Finding& finding) {
    out.field("kind", finding.object->kind);
    out.field("key", finding.object->key);
    out.field("cause", finding.cause);
    out.reason_field("summary", finding.summary);
    out.field_if("missing", finding.missing);
    out.field_if("deliberate", finding.is_deliberate);
    out.field_if("reported", finding.reported);
    out.reason_list("details", finding.details);
    out.key("commands").array(finding.commands);
    out.key("fixes").objects(finding.fixes, [&](const OwnerFix& fix) {
      out.reason_field("summary", fix.summary);
      out.reason_field("outcome", fix.outcome);
      out.key("steps").raw(fix.steps);
      out.key("commands").array(fix.commands);
      out.reason_list("sideEffects", fix.side_effects);
    });
  });
}

void write_pool(JsonWriter& out, const Pool& pool) {
  std::set<std::string_view> types;
  for (const NodeRef& model : pool.models) {
    if (const auto type = model->labels.find(kInstanceTypeLabel)) types.insert(type->view());
  }
  if (!pool.is_unnamed) out.field("name", pool.name);
  out.field("nodes", pool.nodes.size());
  out.key("zones").map(pool.zones);
  out.key("instanceTypes").array(types);
}

}  // namespace

void write_notes(JsonWriter& out, const std::vector<Note>& notes) {
  out.key("notes").objects(notes, [&](const Note& note) {
    out.field("topic", note.topic);
    out.reason_field("message", note.message);
    out.field_if("reported", note.reported);
    out.reason_list("details", note.details);
    out.key("commands").array(note.commands);
  });
}

void write_surroundings(JsonWriter& out, LoadedCluster& cluster, Symbol ns) {
  const Surroundings& around = cluster.surroundings();
  out.field_if("platform", name_of(around.platform));
  out.key("pools").objects(around.pools.all(), [&](const Pool& pool) { write_pool(out, pool); });
  write_notes(out, notes_on_cluster(cluster));
  write_findings(out.key("shortOwners"), short_owners(cluster, ns));
  write_findings(out.key("stoppedPods"), stopped_pods(cluster, ns));
}

}  // namespace schedscope
