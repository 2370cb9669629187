// The operations on how releases differ.

#include "diagnose/upgrade/upgrade.h"
#include "release/carried_gates.h"
#include "release/change_names.h"
#include "release/release_table.h"
#include "wire/operations.h"
#include "wire/report_json.h"
#include "wire/request.h"

namespace schedscope {
namespace {

// "Change.PopFromBackoff" is known as PopFromBackoff.
std::string_view name_of_change(const Reason& description) {
  return split(description.code(), ".").back();
}

void write_named_change(JsonWriter& out, bool Behaviour::* flag, const Reason& description) {
  out.field("name", name_of_change(description));
  out.reason_field("description", description);
  std::set<std::string_view> gates;
  for (const BehaviourRow& row : kBehaviourRows) {
    if (row.flag == flag && !row.gate.empty()) gates.insert(row.gate);
  }
  out.key("gates").array(gates);
}

void answer_changes(const Request& /*request*/, JsonWriter& out) {
  out.objects(kChangeNames, [&](const ChangeName& change) {
    write_named_change(out, change.flag, Reason(change.code));
    std::set<std::string_view> releases;
    for (const Release& release : known_releases()) {
      if (behaviour_of(release).*change.flag) releases.insert(release.name);
    }
    out.key("releases").array(releases);
  });
}

void answer_carry_gates(const Request& request, JsonWriter& out) {
  const Field gates = request["featureGates"].required();
  for (const auto& [name, is_on] : gates.entries()) is_on.flag();
  const CarriedGates carried = carry_gates(gates.json(), find_release(request["to"].required()));
  out.object([&] {
    out.key("featureGates").raw(json_text(carried.kept));
    out.reason_list("warnings", warnings_of_left_out(carried));
  });
}

void write_side(JsonWriter& out, const UpgradeDifference::Side& side) {
  out.object([&] {
    out.field_if("node", side.node);
    out.reason_field("message", side.message);
    out.list_if("victims", side.victims);
  });
}

void write_difference(JsonWriter& out, const UpgradeDifference& difference,
                      std::span<const ReleaseChange> changes) {
  out.field("kind", difference.kind);
  out.field("matters", difference.matters);
  out.reason_field("summary", difference.summary);
  out.field_if("pod", difference.pod);
  out.field("step", difference.step);
  write_side(out.key("before"), difference.before);
  write_side(out.key("after"), difference.after);
  if (!difference.refused_field.empty()) {
    out.key("path").array(difference.refused_field, [&](const auto& step) {
      std::visit([&](const auto& part) { out.value(part); }, step);
    });
  }
  out.field_if("follows", difference.follows);
  out.key("causes").array(difference.cause, [&](std::size_t change) {
    out.value(name_of_change(changes[change].description));
  });
}

void answer_upgrade(const Request& request, JsonWriter& out) {
  const Upgrade upgrade = try_upgrade(request.text(), request.scenario_text(), request["to"],
                                      request.session().host.get());
  Experiments::ChangeSet causes;
  for (const UpgradeDifference& difference : upgrade.differences)
    causes.insert(difference.cause.begin(), difference.cause.end());
  out.object([&] {
    write_release(out.key("from"), *upgrade.scenario);
    write_release(out.key("to"), upgrade.to, {request["to"] ? "stated" : "default"});
    out.field_if("downgrade", is_newer_version(upgrade.scenario->release.name, upgrade.to.name));
    out.field("podsCompared", upgrade.pods_compared);
    out.key("differences").objects(upgrade.differences, [&](const UpgradeDifference& difference) {
      write_difference(out, difference, upgrade.changes);
    });
    out.key("changes").objects(causes, [&](std::size_t position) {
      const ReleaseChange& change = upgrade.changes[position];
      write_named_change(out, change.flag, change.description);
      out.field("starts", change.starts);
      out.field("release", change.release);
    });
    out.reason_list("warnings", upgrade.warnings);
  });
}

}  // namespace

Operations upgrade_operations() {
  static constexpr Operation kOperations[] = {
      {"changes", answer_changes},
      {"carryGates", answer_carry_gates},
      {"upgrade", answer_upgrade},
  };
  return kOperations;
}

}  // namespace schedscope
