#include "diagnose/owners/owner_changes.h"

#include "admission/resource_quota.h"
#include "api/policies.h"
#include "diagnose/manifests.h"
#include "diagnose/remedies/strategic_patch.h"
#include "diagnose/remedies/typos.h"
#include "diagnose/shell.h"
#include "manifest/pod_spec.h"
#include "manifest/resource_lists.h"

namespace schedscope {
namespace {

std::string target_for(const Object& object) {
  return kubectl_target(object.kind.view(), object.ns, object.name());
}

Remedy patch_of_spec(const Object& object, Reason summary, const Json& spec) {
  Remedy remedy{.summary = std::move(summary)};
  remedy.steps.push_back(patch_step(object, json_field("spec", spec)));
  remedy.commands = {patching_command(target_for(object), json_field("spec", spec))};
  return remedy;
}

// `patch` is strategic, on the pod's spec. A step's patch is not, so it restates each list.
Remedy patch_of_template(const Workload& owner, Reason summary, const Json& patch) {
  Json spec = json_at(plain_manifest(owner), {"spec", "template", "spec"});
  apply_strategic_patch(spec, patch);
  Json changed;
  for (const auto& [field, value] : patch.items()) changed[field] = spec[field];
  const auto in_template = [](const Json& pod) {
    return json_field("template", json_field("spec", pod));
  };
  Remedy remedy = patch_of_spec(owner, std::move(summary), in_template(changed));
  remedy.commands = {patching_command(target_for(owner), json_field("spec", in_template(patch)))};
  return remedy;
}

// Before admission has had its say.
std::vector<Container> written_containers(const Workload& owner, const World& world) {
  Json spec = pod_spec_of(owner);
  Warnings ignored;
  Document document{spec, world.scenario().behaviour, ignored};
  document.is_copy = true;
  document.from_cluster = true;
  return decode_pod_spec(Field(document), owner.ns).containers;
}

// Amounts that a template is to state.
class ResourceEdits {
 public:
  void set(const Container& container, const char* side, Symbol resource, Quantity amount) {
    const std::string to = format_quantity(resource, amount);
    extend_strategic_patch(
        patch_,
        container_patch(
            container, json_field("resources", json_field(side, json_field(resource.view(), to)))));
    edits_.push_back(Reason("OwnerFix.Amount")
                         .with("field", cat(side, '.', resource))
                         .with("to", to)
                         .with("container", container.name));
  }

  void offer(const Workload& owner, Remedies& out) const {
    if (edits_.empty()) return;
    out.push_back(
        patch_of_template(owner, Reason("OwnerFix.SetAmounts").with("amounts", edits_), patch_));
    out.back().side_effects = {Reason("OwnerFix.CheckAmounts")};
  }

 private:
  Json patch_;
  std::vector<Reason> edits_;
};

void state_amounts(const Workload& owner, const World& world, Remedies& out) {
  const PodRef next = next_pod_of(owner, world);
  const auto refusal = quota_refusal(*next, nullptr, world.objects());
  if (!refusal) return;
  ResourceEdits edits;
  for (const auto& [item, names] : refusal->unstated) {
    const bool is_cpu = item.view().ends_with("cpu");
    const Symbol resource = is_cpu ? kCpu : kMemory;
    const Quantity guess = is_cpu ? Quantity::of_millis(100) : Quantity::of_units(128 << 20);
    for (const Container& container : next->spec->containers) {
      if (std::ranges::count(names, container.name) == 0) continue;
      edits.set(container, item.view().starts_with("limits.") ? "limits" : "requests", resource,
                container.requests.find(resource).value_or(guess));
    }
  }
  edits.offer(owner, out);
}

void bring_within(const LimitRange::Limit& bounds, const Container& container,
                  ResourceEdits& edits) {
  for (const auto& [side, amounts] :
       {std::pair("requests", &container.requests), std::pair("limits", &container.limits)}) {
    for (const auto& [resource, amount] : *amounts) {
      const Quantity allowed =
          std::max(std::min(amount, bounds.max.find(resource).value_or(amount)),
                   bounds.min.find(resource).value_or(Quantity()));
      if (allowed != amount) edits.set(container, side, resource, allowed);
    }
  }
  for (const auto& [resource, request] : container.requests) {
    const Quantity asked = std::min(request, bounds.max.find(resource).value_or(request));
    const auto limit = container.limits.find(resource);
    const auto ratio = bounds.max_ratio.find(resource);
    const bool is_above_default =
        !limit && asked > bounds.default_limits.find(resource).value_or(asked);
    const bool is_above_ratio =
        limit && ratio &&
        static_cast<double>(limit->millis()) * 1000 >
            static_cast<double>(asked.millis()) * static_cast<double>(ratio->millis());
    if (is_above_default || is_above_ratio) edits.set(container, "limits", resource, asked);
  }
}

// Moves each minimum and maximum of the range as far as the containers need.
void widen(const LimitRange& range, const std::vector<Container>& containers, Remedies& out) {
  Json limits = json_at(plain_manifest(range), {"spec", "limits"});
  Json operations = Json::array();
  std::vector<Reason> edits;
  for (std::size_t i = 0; i < range.limits.size(); ++i) {
    const LimitRange::Limit& bounds = range.limits[i];
    const auto move = [&](const char* bound, Symbol resource, Quantity from, Quantity to) {
      if (from == to || resource.view().find('/') != std::string_view::npos) return;
      limits[i][bound][resource.str()] = format_quantity(resource, to);
      operations.push_back({{"op", "replace"},
                            {"path", cat("/spec/limits/", i, '/', bound, '/', resource)},
                            {"value", format_quantity(resource, to)}});
      edits.push_back(Reason("Growth.Limit")
                          .with("resource", cat(bound, '.', resource))
                          .with("from", format_quantity(resource, from))
                          .with("to", format_quantity(resource, to)));
    };
    if (bounds.type != "Container" && bounds.type != "Pod") continue;
    for (const auto& [resource, most] : bounds.max) {
      Quantity needed;
      for (const Container& container : containers) {
        const Quantity own = container.limits.find(resource).value_or(
            container.requests.find(resource).value_or(Quantity()));
        needed = bounds.type == "Pod" ? needed + own : std::max(needed, own);
      }
      move("max", resource, most, std::max(most, needed));
    }
    for (const auto& [resource, least] : bounds.min) {
      Quantity needed = least;
      for (const Container& container : containers)
        needed = std::min(needed, container.requests.find(resource).value_or(least));
      move("min", resource, least, needed);
    }
  }
  if (edits.empty()) return;
  Remedy& remedy = out.emplace_back(patch_of_spec(
      range, Reason("OwnerFix.WidenRange").with("range", range.name()).with("limits", edits),
      json_field("limits", limits)));
  remedy.commands = {cat(patching_command(target_for(range), operations), " --type json")};
  remedy.side_effects = {Reason("OwnerFix.SetOnPurpose")};
}

void meet_limit_ranges(const Workload& owner, const World& world, Remedies& out) {
  const std::vector<Container> containers = written_containers(owner, world);
  ResourceEdits edits;
  world.objects().each_in<LimitRange>(owner.ns, [&](const LimitRange& range) {
    for (const LimitRange::Limit& bounds : range.limits) {
      if (bounds.type != "Container") continue;
      for (const Container& container : containers) bring_within(bounds, container, edits);
    }
  });
  edits.offer(owner, out);
  world.objects().each_in<LimitRange>(
      owner.ns, [&](const LimitRange& range) { widen(range, containers, out); });
}

// Whether its name was a typo.
template <class Class>
bool correct_class(const Workload& owner, const char* field, const ObjectStore& objects,
                   Remedies& out) {
  const std::string name = text_at(*owner.source, {"spec", "template", "spec", field});
  const auto meant = intended_object<Class>(name, objects);
  if (!meant) return false;
  out.push_back(patch_of_template(
      owner,
      Reason("OwnerFix.CorrectClass").with("field", field).with("change", from_to(name, *meant)),
      json_field(field, *meant)));
  return true;
}

void provide_priority_class(const Workload& owner, const ObjectStore& objects, Remedies& out) {
  if (correct_class<PriorityClass>(owner, "priorityClassName", objects, out)) return;
  const std::string name =
      text_at(*owner.source, {"spec", "template", "spec", "priorityClassName"});
  Remedy& remedy = out.emplace_back(
      Remedy{.summary = Reason("OwnerFix.CreatePriorityClass").with("name", name)});
  remedy.steps.push_back(apply_step({{"apiVersion", "scheduling.k8s.io/v1"},
                                     {"kind", "PriorityClass"},
                                     {"metadata", json_field("name", name)},
                                     {"value", 0}}));
  // `create` takes no name after "--". The step is refused if the name could pass for an option.
  remedy.commands = {cat("kubectl create priorityclass ", shell_word(name), " --value=0")};
  remedy.side_effects = {Reason("OwnerFix.PriorityIsGuess")};
}

}  // namespace

Remedies changes_for(std::string_view cause, const Workload& owner, const World& world) {
  Remedies out;
  if (cause == "quota") state_amounts(owner, world, out);
  if (cause == "limit-range") meet_limit_ranges(owner, world, out);
  if (cause == "priority-class") provide_priority_class(owner, world.objects(), out);
  if (cause == "runtime-class")
    correct_class<RuntimeClass>(owner, "runtimeClassName", world.objects(), out);
  if (cause == "paused" || cause == "suspended") {
    out.push_back(patch_of_spec(
        owner, Reason("OwnerFix.Resume").with("kind", owner.kind).with("owner", owner.name()),
        json_field(cause == "paused" ? "paused" : "suspend", false)));
    out.back().side_effects = {Reason("OwnerFix.HeldOnPurpose")};
  }
  return out;
}

Remedies raise_quotas(const std::vector<QuotaShortfall>& shortfalls) {
  Remedies out;
  for (auto first = shortfalls.begin(); first != shortfalls.end();) {
    const Object& quota = *first->quota;
    Json hard;
    std::vector<Reason> limits;
    for (; first != shortfalls.end() && first->quota.get() == &quota; ++first) {
      hard[first->item.str()] = first->needed;
      limits.push_back(Reason("Growth.Limit")
                           .with("resource", first->item)
                           .with("from", first->hard)
                           .with("to", first->needed));
    }
    out.push_back(patch_of_spec(
        quota, Reason("OwnerFix.RaiseQuota").with("quota", quota.name()).with("limits", limits),
        json_field("hard", hard)));
    out.back().side_effects = {Reason("OwnerFix.QuotaIsShared")};
  }
  return out;
}

}  // namespace schedscope
