#include "apiserver/pod_update.h"

#include <nlohmann/json.hpp>

#include "manifest/pod_spec.h"

namespace schedscope {
namespace {

// The API server fills these in, and this model does not.
void forget_plain_defaults(Json& spec) {
  for (const auto& [key, usual] :
       {std::pair{"restartPolicy", "Always"}, {"dnsPolicy", "ClusterFirst"}}) {
    if (json_at(spec, {key}) == usual) spec.erase(key);
  }
}

// Takes out of a spec what may change, each part under a rule of its own below.
Json immutable_part(Json spec, bool gated) {
  for (const char* key : {"tolerations", "schedulingGates", "activeDeadlineSeconds"})
    spec.erase(key);
  for (const char* list : {"containers", "initContainers"}) {
    for (Json& container : spec[list]) {
      if (!container.is_object()) continue;
      container.erase("image");
      container.erase("resources");
    }
  }
  if (gated) {
    spec.erase("nodeSelector");
    if (spec["affinity"].is_object()) spec["affinity"].erase("nodeAffinity");
  }
  forget_plain_defaults(spec);
  return spec;
}

// 0 for BestEffort, 1 for Burstable, 2 for Guaranteed.
int quality_of_service(const PodSpec& spec) {
  bool any = false;
  bool guaranteed = true;
  for (const Container& container : spec.containers) {
    for (const Symbol name : {kCpu, kMemory}) {
      const Quantity request = container.requests.find(name).value_or(Quantity());
      const Quantity limit = container.limits.find(name).value_or(Quantity());
      any |= request != Quantity() || limit != Quantity();
      guaranteed &= limit != Quantity() && request == limit;
    }
  }
  return any ? 1 + static_cast<int>(guaranteed) : 0;
}

// Only cpu and memory may differ, and neither may be taken away.
bool is_legal_resize(const ResourceList& before, const ResourceList& after) {
  ResourceList expected = before;
  for (const Symbol name : {kCpu, kMemory}) {
    if (const auto amount = after.find(name)) expected.set(name, *amount);
  }
  return expected == after;
}

void check_resize(const PodSpec& before, const PodSpec& after, const Field& spec) {
  bool resized = false;
  for (std::size_t i = 0; i < after.containers.size(); ++i) {
    const Container& old = before.containers.at(i);
    const Container& now = after.containers[i];
    if (old.requests == now.requests && old.limits == now.limits) continue;
    resized = true;
    const Field list = spec[now.role == Container::Role::Regular ? "containers" : "initContainers"];
    if (!spec.behaviour().in_place_resize || now.role == Container::Role::Init) {
      list.fail(cat("the resources of ", now.name, " cannot change here; replace the pod"));
    }
    if (!is_legal_resize(old.requests, now.requests) || !is_legal_resize(old.limits, now.limits)) {
      list.fail("a resize can change only cpu and memory, and remove neither; replace the pod");
    }
  }
  if (!resized) return;
  if (!after.pod_level_requests.empty() || !after.pod_level_limits.empty()) {
    spec["containers"].fail("a pod with pod-level resources cannot be resized; replace the pod");
  }
  if (quality_of_service(before) != quality_of_service(after)) {
    spec["containers"].fail("a resize cannot change the pod's QoS class; replace the pod");
  }
}

// A gated pod's node rules may change, as long as they only narrow.
void check_narrowing(const PodSpec& before, const PodSpec& after, const Field& spec) {
  for (const auto& [key, value] : before.node_selector) {
    if (after.node_selector.find(key) == value) continue;
    spec["nodeSelector"].fail(cat("labels can only be added here; put back ", key, ": ", value));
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
    spec["affinity"].fail("required terms can only gain expressions; keep each term as it began");
  }
}

}  // namespace

void carry_over_pod(const Json& before, const Field& after) {
  const Json& node = json_at(before, {"spec", "nodeName"});
  if (!node.is_null() && !after["spec"]["nodeName"]) after.ensure("spec").json()["nodeName"] = node;
}

void check_pod_update(const Json& before, const Field& after) {
  const Field spec = after["spec"];
  Json old_json = json_at(before, {"spec"});
  Warnings told_already;
  Document old_document{old_json, after.behaviour(), told_already, {}, true};
  const PodSpec old = decode_pod_spec(Field(old_document), Symbol());
  const PodSpec now = decode_pod_spec(spec, Symbol());

  const Json fixed_before = immutable_part(old_json, !old.gates.empty());
  const Json fixed_after = immutable_part(spec.json(), !old.gates.empty());
  for (const Json* side : {&fixed_before, &fixed_after}) {
    for (const auto& [key, value] : side->items()) {
      if (is_equivalent(json_at(fixed_before, {key}), json_at(fixed_after, {key}))) continue;
      spec[key].fail(
          cat("pod updates may not change ", key, "; delete the pod and create it again"));
    }
  }
  for (Toleration kept : old.tolerations) {
    const bool found = std::ranges::any_of(now.tolerations, [&](const Toleration& other) {
      kept.seconds = other.seconds;
      return kept == other;
    });
    if (found) continue;
    spec["tolerations"].fail(
        cat("tolerations can only be added; list the one for ", quote(kept.key.view()), " again"));
  }
  for (const Symbol gate : now.gates) {
    if (std::ranges::count(old.gates, gate) > 0) continue;
    spec["schedulingGates"].fail(
        cat("gates can only be removed, and ", gate, " is new; replace the pod"));
  }
  check_narrowing(old, now, spec);
  check_resize(old, now, spec);
}

void merge_containers_by_name(const Json& pod, Json& patch) {
  for (const char* list : {"containers", "initContainers"}) {
    const Json& given = json_at(patch, {"spec", list});
    if (!given.is_array() || given.empty()) continue;
    Json merged = json_at(pod, {"spec", list});
    for (const Json& container : given) {
      const auto same_name = [&](const Json& old) {
        return json_at(old, {"name"}) == json_at(container, {"name"});
      };
      const auto found = std::find_if(merged.begin(), merged.end(), same_name);
      if (found == merged.end()) {
        merged.push_back(container);
      } else {
        found->merge_patch(container);
      }
    }
    patch["spec"][list] = std::move(merged);
  }
}

void refuse_change(const Json& before, const Field& after,
                   std::initializer_list<std::string_view> keys) {
  const Json* old = &before;
  Field now = after;
  for (const std::string_view key : keys) {
    old = &json_at(*old, {key});
    now = now[key];
  }
  if (is_equivalent(*old, now ? now.json() : Json())) return;
  now.fail("this field is immutable; delete the object and create it again");
}

bool is_equivalent(const Json& a, const Json& b) {
  if (a.is_array() && b.is_array()) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), is_equivalent);
  }
  const auto is_map = [](const Json& value) { return value.is_object() || value.is_null(); };
  if (!is_map(a) || !is_map(b)) {
    const auto is_blank = [](const Json& value) {
      return value.is_string() ? value.get_ref<const std::string&>().empty()
                               : value.empty() || value == false;
    };
    return a == b || (is_blank(a) && is_blank(b) && (a.is_null() || b.is_null()));
  }
  for (const Json* side : {&a, &b}) {
    for (const auto& [key, value] : side->items()) {
      if (side == &b && a.contains(key)) continue;
      if (!is_equivalent(json_at(a, {key}), json_at(b, {key}))) return false;
    }
  }
  return true;
}

}  // namespace schedscope
