// Remedies for the pod's ResourceClaims.

#include "api/claim_patches.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/manifests.h"
#include "diagnose/owner.h"
#include "diagnose/remedies/remedy.h"
#include "diagnose/remedies/typos.h"

namespace schedscope {
namespace {

void correct_device_class(const RemedyContext& context, const ResourceClaim& claim,
                          std::string_view name, Remedies& out) {
  const auto meant = intended_object<DeviceClass>(name, context.objects());
  if (!meant) return;
  Json manifest = plain_manifest(claim);
  Json& requests = manifest["spec"]["devices"]["requests"];
  requests = parse_json(join(split(json_text(requests), json_text(name)), json_text(*meant)));
  Remedy remedy{
      "mend-device", cost::kTypo,
      Reason("Remedy.CorrectDeviceClass").with("claim", claim.name()).with("class", *meant)};
  const Json change = json_field("spec", json_field("devices", json_field("requests", requests)));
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
  out.push_back(std::move(remedy));
}

void free_devices(const RemedyContext& context, Remedies& out) {
  constexpr std::size_t kMostOffered = 3;
  for (const PodRef& holder : context.node.pods) {
    if (holder->spec->resource_claims.empty() || out.size() == kMostOffered ||
        share_owner(context.pod, *holder, context.objects()))
      continue;
    Remedy remedy = deletion_of(context, *holder, "mend-device");
    if (!holder->is_terminating())
      remedy.summary = Reason("Remedy.DeleteDeviceHolder")
                           .with("pod", holder->key)
                           .with("node", context.node.name);
    for (const PodResourceClaim& entry : holder->spec->resource_claims) {
      const auto claim = context.objects().find<ResourceClaim>(
          holder->ns, claim_name_of(*holder, entry).value_or(""));
      if (claim && claim->status.reserved_for.size() == 1 && claim->is_reserved_for(*holder))
        remedy.steps.push_back(patch_step(*claim, parse_json(deallocation_patch())));
    }
    out.push_back(std::move(remedy));
  }
}

}  // namespace

void provide_devices(const RemedyContext& context, const Rejection& rejection, Remedies& out) {
  const auto claim =
      context.objects().find<ResourceClaim>(context.pod.ns, operand_of(rejection, "claim"));
  if (!claim) return;
  correct_device_class(context, *claim, operand_of(rejection, "class"), out);
  if (out.empty()) free_devices(context, out);
}

}  // namespace schedscope
