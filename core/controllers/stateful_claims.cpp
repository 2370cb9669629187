#include "controllers/stateful_claims.h"

#include <nlohmann/json.hpp>

#include "admission/resource_quota.h"
#include "api/storage.h"
#include "controllers/pod_owner.h"

namespace schedscope {
namespace {

std::string claim_name_for(std::string_view claim_template, std::string_view pod_name) {
  return cat(claim_template, '-', pod_name);
}

std::string set_claim_manifest(const StatefulSet& set, std::size_t position,
                               const std::string& name) {
  Json spec = std::move(parse_json(*set.source)["spec"]);
  Json& claim = spec["volumeClaimTemplates"][position];
  claim.erase("status");
  claim["apiVersion"] = "v1";
  claim["kind"] = "PersistentVolumeClaim";
  Json& metadata = claim["metadata"];
  metadata["name"] = name;
  metadata["namespace"] = set.ns.view();
  for (const auto& [key, value] : spec["selector"]["matchLabels"].items())
    metadata["labels"][key] = value;
  if (set.claims_go_with_set) metadata["ownerReferences"] = Json::array({owner_reference(set)});
  return json_text(claim);
}

}  // namespace

MissingClaims create_set_claims(const ControllerContext& context, const StatefulSet& set,
                                std::string_view pod_name) {
  MissingClaims missing;
  std::vector<std::string> errors;
  for (std::size_t position = 0; position < set.claim_templates.size(); ++position) {
    const std::string name = claim_name_for(set.claim_templates[position], pod_name);
    if (const ObjectRef claim = context.objects().find<PersistentVolumeClaim>(set.ns, name)) {
      if (claim->is_terminating()) missing.in_the_way = claim->key;
      continue;
    }
    try {
      context.create(
          set_claim_manifest(set, position, name),
          Reason("StatefulSet.NeedsClaim").with("name", set.name()).with("pod", pod_name));
    } catch (const InputError& error) {
      if (!is_quota_refusal(error)) throw;
      const std::string_view message = error.cause()["message"];
      report_failed_create(context, set, cat("Claim ", name, " for Pod ", pod_name), message);
      errors.push_back(cat("failed to create PVC ", name, ": ", message));
    }
  }
  missing.are_over_quota = !errors.empty();
  if (errors.empty()) return missing;
  require_full_engine();
  report_failed_create(context, set, cat("Pod ", pod_name),
                       errors.size() == 1 ? errors.front() : cat('[', join(errors, ", "), ']'));
  return missing;
}

void mount_set_claims(const StatefulSet& set, std::string_view pod_name, Json& volumes) {
  Json all = Json::array();
  for (const std::string& claim_template : set.claim_templates) {
    Json& volume = all.emplace_back();
    volume["name"] = claim_template;
    volume["persistentVolumeClaim"]["claimName"] = claim_name_for(claim_template, pod_name);
  }
  for (Json& volume : volumes) {
    if (std::ranges::count(set.claim_templates, volume.value("name", "")) == 0)
      all.push_back(volume);
  }
  volumes = std::move(all);
}

void apply_claim_retention(const ControllerContext& context, const StatefulSet& set,
                           std::string_view pod_name, const Pod* condemned) {
  const Object* owner = nullptr;
  ReasonCode policy = "StatefulSet.RetainsClaims";
  if (condemned && set.claims_go_when_scaled) {
    owner = condemned;
    policy = "StatefulSet.DeletesClaimsWhenScaled";
  } else if (set.claims_go_with_set) {
    owner = &set;
    policy = "StatefulSet.DeletesClaimsWhenDeleted";
  }
  const OwnerId orphaned = id_of_orphans(set.ns);
  const OwnerId pod = cat(Pod::kKind, ' ', object_key(set.ns, pod_name));
  for (const std::string& claim_template : set.claim_templates) {
    const ObjectRef claim = context.objects().find<PersistentVolumeClaim>(
        set.ns, claim_name_for(claim_template, pod_name));
    if (!claim) continue;
    const OwnerId present = id_of_owner(*claim);
    const bool is_anothers = present != orphaned && present != pod && present != id_as_owner(set);
    if (!is_anothers && present != (owner ? id_as_owner(*owner) : orphaned))
      set_owner(context, *claim, owner, Reason(policy).with("name", set.name()));
  }
}

}  // namespace schedscope
