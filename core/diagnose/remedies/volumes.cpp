// Remedies for the pod's PersistentVolumeClaims.

#include "api/storage.h"
#include "diagnose/blockers/provisioners.h"
#include "diagnose/blockers/survey.h"
#include "diagnose/manifests.h"
#include "diagnose/remedies/remedy.h"
#include "diagnose/remedies/typos.h"
#include "diagnose/shell.h"
#include "plugins/volumes/pod_claims.h"

namespace schedscope {
namespace {

Json bound_to(std::string_view volume) {
  return {{"metadata", json_field("annotations", json_field(kBindCompleted, "yes"))},
          {"spec", json_field("volumeName", volume)},
          {"status", json_field("phase", "Bound")}};
}

// A volume for the claim that the node can reach. `claim` is a manifest.
Json volume_for(const Json& claim, const Node& node) {
  const Json& metadata = claim["metadata"];
  const Symbol key = node.labels.has(kZoneLabel) ? kZoneLabel : kHostnameLabel;
  const std::string name =
      cat("pvc-", metadata.value("namespace", ""), '-', metadata.value("name", ""));
  Json spec = only_fields(claim["spec"], "accessModes storageClassName volumeMode");
  spec["capacity"] = json_at(claim, {"spec", "resources", "requests"});
  spec["claimRef"] = only_fields(metadata, "name namespace");
  spec["csi"] = {{"driver", "new-volume.example.com"}, {"volumeHandle", name}};
  if (const auto place = node.labels.find(key)) {
    const Json expression{
        {"key", key.view()}, {"operator", "In"}, {"values", Json::array({place->view()})}};
    spec["nodeAffinity"]["required"]["nodeSelectorTerms"].push_back(
        json_field("matchExpressions", Json::array({expression})));
  }
  return {{"apiVersion", "v1"},
          {"kind", "PersistentVolume"},
          {"metadata", json_field("name", name)},
          {"spec", std::move(spec)},
          {"status", json_field("phase", "Bound")}};
}

void add_binding(Json& steps, const ObjectStore& objects, const PersistentVolumeClaim& claim,
                 const Node& node) {
  std::string name = claim.volume_name;
  objects.each<PersistentVolume>([&](const PersistentVolume& volume) {
    if (name.empty() && volume.claim_ref && volume.claim_ref->names(claim)) name = volume.key;
  });
  if (!objects.find<PersistentVolume>(name)) {
    Json volume = volume_for(plain_manifest(claim), node);
    if (name.empty()) name = volume["metadata"]["name"];
    volume["metadata"]["name"] = name;
    steps.push_back(apply_step(std::move(volume)));
  }
  steps.push_back(patch_step(claim, bound_to(name)));
}

// Makes the claim, given as a manifest, together with a volume for it.
void add_bound_claim(Json& steps, Json claim, const Node& node) {
  Json volume = volume_for(claim, node);
  claim.merge_patch(bound_to(volume["metadata"].value("name", "")));
  steps.push_back(apply_step(Json::array({std::move(volume), std::move(claim)})));
}

bool can_serve(const StorageClass& storage_class, const RemedyContext& context) {
  return storage_class.can_provision() && storage_class.allows(context.node.node->labels) &&
         !is_known_to_lack(storage_class.provisioner, context.objects());
}

// The default class, or else the first, of those that can make a volume for the node.
const StorageClass* usable_class(const RemedyContext& context) {
  const StorageClass* chosen = nullptr;
  context.objects().each<StorageClass>([&](const StorageClass& each) {
    if (can_serve(each, context) && (!chosen || each.is_default)) chosen = &each;
  });
  return chosen;
}

void provide_missing_claim(const RemedyContext& context, const std::string& name, Remedies& out) {
  const Symbol ns = context.pod.ns;
  const auto mount = std::ranges::find(context.pod.spec->volumes, name, &PodVolume::claim_name);
  if (mount == context.pod.spec->volumes.end()) return;
  const auto meant = intended_object<PersistentVolumeClaim>(name, context.objects(), ns);
  // A StatefulSet's claims differ only in their number, and are no typos for each other.
  if (meant && !(context.pod.controller && context.pod.controller->kind == "StatefulSet")) {
    const Json volume{{"name", mount->name.view()},
                      {"persistentVolumeClaim", json_field("claimName", *meant)}};
    out.push_back({"fix-volume", cost::kTypo + 5,
                   Reason("Remedy.CorrectClaimName").with("from", name).with("to", *meant),
                   json_field("volumes", Json::array({volume}))});
  }
  Json claim = parse_json(R"({"apiVersion":"v1","kind":"PersistentVolumeClaim","spec":{
      "accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}}}})");
  claim["metadata"] = {{"name", name}, {"namespace", ns.view()}};
  Remedy remedy{"fix-volume", cost::kOperation, Reason("Remedy.CreateClaim").with("claim", name)};
  remedy.side_effects = {Reason("SideEffect.EmptyVolume")};
  if (const StorageClass* storage_class = usable_class(context)) {
    claim["spec"]["storageClassName"] = storage_class->key;
  } else {
    remedy.commands = {
        shell_comment("No StorageClass in the input can make its volume, so provide one too.")};
  }
  remedy.commands.push_back(
      cat("printf %s ", shell_word(json_text(claim)), " | kubectl create -f -"));
  add_bound_claim(remedy.steps, std::move(claim), *context.node.node);
  out.push_back(std::move(remedy));
}

void change_class(const RemedyContext& context, const PersistentVolumeClaim& claim, Remedies& out) {
  const ObjectStore& objects = context.objects();
  if (!claim.volume_name.empty() || objects.find<StorageClass>(claim.storage_class.view())) return;
  const auto meant = intended_object<StorageClass>(claim.storage_class.view(), objects);
  const StorageClass* chosen =
      meant ? objects.find<StorageClass>(*meant).get() : usable_class(context);
  if (!chosen || !can_serve(*chosen, context) || (!meant && !chosen->is_default)) return;
  Remedy remedy{
      "fix-volume", meant ? cost::kTypo : cost::kOperation,
      Reason("Remedy.CorrectStorageClass").with("claim", claim.name()).with("class", chosen->key)};
  Json patch = json_field("spec", json_field("storageClassName", chosen->key));
  const auto& volumes = context.pod.spec->volumes;
  const auto made_for_pod = std::ranges::find_if(volumes, [&](const PodVolume& volume) {
    return volume.source == PodVolume::Source::Ephemeral &&
           volume.claim_name_in(context.pod.name()) == claim.name();
  });
  if (made_for_pod != volumes.end()) {
    // A controller makes such a claim from the pod's spec, as soon as it is gone.
    const Json volume{{"name", made_for_pod->name.view()},
                      {"ephemeral", json_field("volumeClaimTemplate", patch)}};
    remedy.pod_patch = json_field("volumes", Json::array({volume}));
  } else {
    if (claim.annotation(kClassAnnotation))
      patch["metadata"]["annotations"][std::string(kClassAnnotation)] = nullptr;
    remedy.script.replace({"pvc", claim.ns, claim.name(), {}, patch, "/spec/volumeName"});
    remedy.side_effects = {Reason("SideEffect.ClaimNeverBound")};
  }
  Json manifest = plain_manifest(claim);
  manifest.merge_patch(patch);
  add_removal(remedy.steps, claim);
  add_bound_claim(remedy.steps, std::move(manifest), *context.node.node);
  out.push_back(std::move(remedy));
}

void provide_volume(const RemedyContext& context, const PersistentVolumeClaim& claim,
                    Remedies& out) {
  Remedy remedy{"fix-volume", cost::kPurchase,
                Reason("Remedy.ProvideVolume")
                    .with("size", format_bytes(claim.size.units()))
                    .with("claim", claim.name())
                    .with("node", context.node.name)};
  remedy.commands = {shell_comment("The events tell why no volume was made. Fix the provisioner, "
                                   "or create a PersistentVolume."),
                     cat("kubectl describe ", kubectl_target("pvc", claim.ns, claim.name()))};
  add_binding(remedy.steps, context.objects(), claim, *context.node.node);
  out.push_back(std::move(remedy));
}

void abandon_volume(const RemedyContext& context, const PersistentVolumeClaim& claim,
                    Remedies& out) {
  Remedy remedy{"fix-volume", cost::kDrastic,
                Reason("Remedy.ReplaceVolume").with("claim", claim.name())};
  remedy.guard = Reason("Guard.LeavesDataBehind").with("volume", claim.volume_name);
  remedy.commands = {
      shell_comment(
          "Back up the volume. Then delete the claim, and create it again from its manifest."),
      cat("kubectl describe ", kubectl_target("pv", {}, claim.volume_name))};
  Json manifest = plain_manifest(claim);
  add_removal(remedy.steps, claim);
  add_bound_claim(remedy.steps, std::move(manifest), *context.node.node);
  out.push_back(std::move(remedy));
}

}  // namespace

void provide_volumes(const RemedyContext& context, const Rejection& rejection, Remedies& out) {
  const std::string name(operand_of(rejection, "claim"));
  if (name.empty() || rejection.status.code == Code::Unschedulable) return;
  const auto claim = context.objects().find<PersistentVolumeClaim>(context.pod.ns, name);
  if (!claim) {
    provide_missing_claim(context, name, out);
  } else if (claim->is_bound()) {
    abandon_volume(context, *claim, out);
  } else {
    change_class(context, *claim, out);
    provide_volume(context, *claim, out);
  }
  for (Remedy& remedy : out) remedy.also_clears = kVolumePlugins;
}

Json binding_steps(const ObjectStore& objects, const Pod& pod, const Node& node) {
  Json steps = Json::array();
  std::set<std::string> done;
  for (const PodVolume& volume : pod.spec->volumes) {
    const auto claim = find_claim(objects, pod, volume);
    if (claim && !claim->is_bound() && done.insert(claim->key).second)
      add_binding(steps, objects, *claim, node);
  }
  return steps;
}

}  // namespace schedscope
