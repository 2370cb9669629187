#include "apiserver/pod_update.h"

#include <nlohmann/json.hpp>

#include "apiserver/field_rules.h"
#include "apiserver/pod_resize.h"
#include "manifest/pod_spec.h"
#include "manifest/stored_form.h"

namespace schedscope {
namespace {

constexpr std::string_view kMirrorAnnotation = "kubernetes.io/config.mirror";

// Takes out of a spec what may change, each part under a rule of its own below.
Json immutable_part(Json spec, const Json& old_spec, bool gated, const Behaviour& behaviour) {
  if (behaviour.pod_level_resize) spec.erase("resources");
  for (const char* key : {"tolerations", "schedulingGates", "activeDeadlineSeconds"})
    spec.erase(key);
  for (const char* list : {"containers", "initContainers"}) {
    const Json& old = json_at(old_spec, {list});
    for (std::size_t index = 0; index < std::min(spec[list].size(), old.size()); ++index) {
      // The default imagePullPolicy came from the first image.
      spec[list][index]["image"] = json_at(old[index], {"image"});
      spec[list][index].erase("resources");
    }
  }
  if (gated) {
    spec.erase("nodeSelector");
    if (spec["affinity"].is_object()) spec["affinity"].erase("nodeAffinity");
    if (spec["affinity"].empty()) spec.erase("affinity");
  }
  if (spec["enableServiceLinks"] == true) spec.erase("enableServiceLinks");
  if (Json& grace = spec["terminationGracePeriodSeconds"]; grace.is_number() && grace < 0)
    grace = 1;
  return stored_form(std::move(spec), "spec");
}

// Only its tolerationSeconds may change: not even `operator: Equal` may be spelt out.
void check_tolerations_stay(const Json& old_spec, const Field& spec) {
  const auto identity = [](Json toleration) {
    toleration.erase("tolerationSeconds");
    return stored_form(std::move(toleration), "tolerations");
  };
  for (const Json& old : json_at(old_spec, {"tolerations"})) {
    const bool found = std::ranges::any_of(spec["tolerations"].items(), [&](const Field& item) {
      return item.json() == old || identity(item.json()) == identity(old);
    });
    if (found) continue;
    const Json& key = json_at(old, {"key"});
    if (key.is_null()) spec["tolerations"].fail("PodUpdate.TolerationOfAllRemoved");
    spec["tolerations"].fail(Reason("PodUpdate.TolerationRemoved").with("key", json_text(key)));
  }
}

// A gated pod's node rules may change, as long as they only narrow.
void check_narrowing(const PodSpec& before, const PodSpec& after, const Field& spec) {
  for (const auto& [key, value] : before.node_selector) {
    if (after.node_selector.find(key) == value) continue;
    spec["nodeSelector"].fail(
        Reason("PodUpdate.NodeSelectorWidened").with("key", key).with("value", value));
  }
  if (!before.node_affinity.required) return;
  const auto starts_with = [](const auto& list, const auto& start) {
    return list.size() >= start.size() && std::equal(start.begin(), start.end(), list.begin());
  };
  const auto extends = [&](const NodeSelectorTerm& old, const NodeSelectorTerm& now) {
    return starts_with(now.labels, old.labels) && starts_with(now.names, old.names);
  };
  const auto& required = after.node_affinity.required;
  if (!required ||
      !std::ranges::equal(before.node_affinity.required->terms, required->terms, extends)) {
    spec["affinity"].fail("PodUpdate.AffinityWidened");
  }
}

void check_nomination(const Json& before, const Field& after) {
  const Field nominated = after["status"]["nominatedNodeName"];
  if (nominated.text().empty() || !after.behaviour().binding_clears_nomination) return;
  if (!json_at(before, {"spec", "nodeName"}).is_null() &&
      nominated.json() != json_at(before, {"status", "nominatedNodeName"}))
    nominated.fail("PodUpdate.BoundPodNominated");
}

}  // namespace

void carry_over_pod(const Json& before, const Field& after) {
  const Json& node = json_at(before, {"spec", "nodeName"});
  if (node.is_null()) return;
  if (!after["spec"]["nodeName"]) after.ensure("spec").json()["nodeName"] = node;
  if (!after.behaviour().pods_take_topology_labels) return;
  for (const Symbol key : {kZoneLabel, kRegionLabel}) {
    const Json& value = json_at(before, {"metadata", "labels", key.view()});
    if (!value.is_null()) after["metadata"].ensure("labels").json().emplace(key.view(), value);
  }
}

void check_pod_update(const Json& before, const Field& after) {
  const Field spec = after["spec"];
  refuse_change(before, after, {"metadata", "annotations", kMirrorAnnotation});
  check_nomination(before, after);
  if (json_at(before, {"spec"}) == spec.json()) return;
  Json old_json = json_at(before, {"spec"});
  Warnings told_already;
  Document old_document{old_json, after.behaviour(), told_already, {}, true};
  const PodSpec old = decode_pod_spec(Field(old_document), Symbol());
  const PodSpec now = decode_pod_spec(spec, Symbol());

  const Json fixed_before =
      immutable_part(old_json, old_json, !old.gates.empty(), spec.behaviour());
  const Json fixed_after =
      immutable_part(spec.json(), old_json, !old.gates.empty(), spec.behaviour());
  for (const Json* side : {&fixed_before, &fixed_after}) {
    for (const auto& [key, value] : side->items()) {
      if (json_at(fixed_before, {key}) == json_at(fixed_after, {key})) continue;
      spec[key].fail(Reason("PodUpdate.MayNotChange").with("field", key));
    }
  }
  check_tolerations_stay(old_json, spec);
  if (old.active_deadline && now.active_deadline > old.active_deadline)
    spec["activeDeadlineSeconds"].fail("PodUpdate.DeadlineRaised");
  for (const Symbol gate : now.gates) {
    if (std::ranges::count(old.gates, gate) > 0) continue;
    spec["schedulingGates"].fail(Reason("PodUpdate.GateAdded").with("gate", gate));
  }
  check_narrowing(old, now, spec);
  check_resize(old, now, spec);
}

}  // namespace schedscope
