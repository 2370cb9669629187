// Remedies for the pod's devices.

#include "api/claim_patches.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/remedies/remedy.h"
#include "diagnose/remedies/typos.h"
#include "diagnose/shell.h"

namespace schedscope {
namespace {

constexpr std::string_view kFixDevice = "fix-device";

// A claim's spec cannot change, so the remedy makes it again, and its template if it has one.
Remedy remake_claim(const RemedyContext& context, const ResourceClaim& claim, Json manifest,
                    int cost, Reason summary) {
  Remedy remedy{kFixDevice, cost, std::move(summary)};
  const Json change = json_field(
      "spec",
      json_field("devices", json_field("requests", manifest["spec"]["devices"]["requests"])));
  for (const PodResourceClaim& entry : context.pod.spec->resource_claims) {
    if (entry.template_name.empty() || claim_name_of(context.pod, entry) != claim.name()) continue;
    remedy.script.replace(
        {"resourceclaimtemplate", claim.ns, entry.template_name, {}, json_field("spec", change)});
    remedy.side_effects = {
        Reason("SideEffect.CorrectsClaimTemplate").with("template", entry.template_name)};
  }
  remedy.script.replace(
      {"resourceclaim", claim.ns, claim.name(), {}, change, "/status/allocation"});
  add_removal(remedy.steps, claim);
  remedy.steps.push_back(apply_step(std::move(manifest)));
  return remedy;
}

// The place in a claim's manifest of the demand that is named "request" or "request/entry".
Json& demand_in(Json& manifest, std::string_view name) {
  const auto named = [](Json& list, std::string_view wanted) -> Json& {
    return *std::ranges::find_if(list, [&](const Json& item) { return item["name"] == wanted; });
  };
  const auto parts = split(name, "/");
  Json& request = named(manifest["spec"]["devices"]["requests"], parts[0]);
  if (parts.size() > 1) return named(request["firstAvailable"], parts[1]);
  return request.contains("exactly") ? request["exactly"] : request;
}

void correct_device_class(const RemedyContext& context, const ResourceClaim& claim,
                          std::string_view name, Remedies& out) {
  const auto meant = intended_object<DeviceClass>(name, context.objects());
  if (!meant) return;
  Json manifest = plain_manifest(claim);
  Json& requests = manifest["spec"]["devices"]["requests"];
  requests = parse_json(join(split(json_text(requests), json_text(name)), json_text(*meant)));
  out.push_back(remake_claim(
      context, claim, std::move(manifest), cost::kTypo,
      Reason("Remedy.CorrectDeviceClass").with("claim", claim.name()).with("class", *meant)));
}

// `taint` is written as key=value:Effect.
void tolerate_device_taint(const RemedyContext& context, const ResourceClaim& claim,
                           std::string_view request, std::string_view taint, Remedies& out) {
  const auto halves = split(taint, ":");
  const auto key_and_value = split(halves[0], "=");
  Json toleration{{"key", key_and_value[0]}, {"operator", "Exists"}, {"effect", halves[1]}};
  if (key_and_value.size() > 1)
    toleration.update({{"operator", "Equal"}, {"value", key_and_value[1]}});
  Json manifest = plain_manifest(claim);
  demand_in(manifest, request)["tolerations"].push_back(std::move(toleration));
  Remedy remedy = remake_claim(
      context, claim, std::move(manifest), cost::kConcession,
      Reason("Remedy.TolerateDeviceTaint").with("claim", claim.name()).with("taint", taint));
  remedy.side_effects.push_back(Reason("SideEffect.DeviceTaintedOnPurpose"));
  out.push_back(std::move(remedy));
}

// A driver would put back a taint in its own slice, so only a rule's can be taken away.
void delete_taint_rules(const RemedyContext& context, std::string_view taint, Remedies& out) {
  context.objects().each<DeviceTaintRule>([&](const DeviceTaintRule& rule) {
    if (!rule.taint || rule.taint->text() != taint) return;
    Remedy remedy{kFixDevice, cost::kOperation,
                  Reason("Remedy.DeleteTaintRule").with("rule", rule.key).with("taint", taint)};
    remedy.side_effects = {Reason("SideEffect.DeviceTaintedOnPurpose")};
    remedy.script.save("devicetaintrule", {}, rule.key);
    remedy.script.act(cat("kubectl delete ", kubectl_target("devicetaintrule", {}, rule.key)));
    add_removal(remedy.steps, rule);
    out.push_back(std::move(remedy));
  });
}

void lower_capacity_request(const RemedyContext& context, const ResourceClaim& claim,
                            std::string_view request, const Reason& obstacle, Remedies& out) {
  const Quantity left = Quantity::parse(obstacle["left"]).value_or(Quantity());
  // Less than a quarter would undo the pod's purpose.
  if (left + left + left + left < Quantity::parse(obstacle["wanted"])) return;
  Json manifest = plain_manifest(claim);
  demand_in(manifest, request)["capacity"]["requests"][std::string(obstacle["capacity"])] =
      obstacle["left"];
  out.push_back(remake_claim(context, claim, std::move(manifest), cost::kConcession,
                             Reason("Remedy.LowerCapacityRequest")
                                 .with("claim", claim.name())
                                 .with("capacity", obstacle["capacity"])
                                 .with("amount", obstacle["left"])));
}

std::vector<ResourceClaimRef> claims_held_alone(const ObjectStore& objects, const Pod& pod) {
  std::vector<ResourceClaimRef> claims;
  const auto add = [&](std::string_view name) {
    const auto claim = objects.find<ResourceClaim>(pod.ns, name);
    if (claim && claim->status.reserved_for.size() == 1 && claim->is_reserved_for(pod))
      claims.push_back(claim);
  };
  for (const PodResourceClaim& entry : pod.spec->resource_claims)
    add(claim_name_of(pod, entry).value_or(""));
  add(pod.extended_claim.view());
  return claims;
}

Reason why_delete(const Pod& holder, const RemedyContext& context, const Rejection& rejection) {
  const std::string_view counter = operand_of(rejection, "counter");
  const std::string_view capacity = operand_of(rejection, "capacity");
  const std::string& pod = holder.key;
  const Symbol node = context.node.name;
  if (!counter.empty()) {
    return Reason("Remedy.DeleteCounterHolder")
        .with("pod", pod)
        .with("counter", counter)
        .with("node", node);
  }
  if (!capacity.empty()) {
    return Reason("Remedy.DeleteCapacityHolder")
        .with("pod", pod)
        .with("capacity", capacity)
        .with("node", node);
  }
  return Reason("Remedy.DeleteDeviceHolder").with("pod", pod).with("node", node);
}

void free_devices(const RemedyContext& context, const Rejection& rejection, Remedies& out) {
  constexpr std::size_t kMostOffered = 3;
  const std::size_t most = out.size() + kMostOffered;
  for (const PodRef& holder : context.node.pods) {
    const auto claims = claims_held_alone(context.objects(), *holder);
    if (claims.empty() || out.size() == most ||
        share_owner(context.pod, *holder, context.objects()))
      continue;
    Remedy remedy = deletion_of(context, *holder, kFixDevice);
    if (!holder->is_terminating()) remedy.summary = why_delete(*holder, context, rejection);
    for (const ResourceClaimRef& claim : claims)
      remedy.steps.push_back(patch_step(*claim, parse_json(deallocation_patch())));
    out.push_back(std::move(remedy));
  }
}

// For the obstacles in one request's way. `claim` is null for an extended resource.
void get_past_obstacles(const RemedyContext& context, const ResourceClaim* claim,
                        const Reason& reason, Remedies& out) {
  if (!reason.is("DynamicResources.Obstructed")) {
    for (const Reason::Operand& operand : reason.operands()) {
      for (const Reason& part : operand.parts) get_past_obstacles(context, claim, part, out);
    }
    return;
  }
  const std::string_view request = reason.find("shortage")->parts[0]["request"];
  for (const Reason& obstacle : reason.find("obstacles")->parts) {
    if (obstacle.is("Device.Tainted")) {
      delete_taint_rules(context, obstacle["deviceTaint"], out);
      if (claim) tolerate_device_taint(context, *claim, request, obstacle["deviceTaint"], out);
    } else if (claim && obstacle.is("Device.CapacityShort")) {
      lower_capacity_request(context, *claim, request, obstacle, out);
    }
  }
}

}  // namespace

void provide_devices(const RemedyContext& context, const Rejection& rejection, Remedies& out) {
  const auto claim =
      context.objects().find<ResourceClaim>(context.pod.ns, operand_of(rejection, "claim"));
  if (claim) correct_device_class(context, *claim, operand_of(rejection, "class"), out);
  if (!out.empty() || (!claim && operand_of(rejection, "class").empty())) return;
  get_past_obstacles(context, claim.get(), rejection.detail.reason, out);
  free_devices(context, rejection, out);
}

}  // namespace schedscope
