// Makes a pod's ResourceClaims from their templates, and frees their devices when the pod is done.
// Upstream: pkg/controller/resourceclaim.

#include "controllers/resource_claims.h"

#include <nlohmann/json.hpp>

#include "api/claim_patches.h"
#include "controllers/ownership.h"
#include "manifest/render.h"

namespace schedscope {
namespace {

constexpr std::string_view kPodClaimAnnotation = "resource.kubernetes.io/pod-claim-name";

// A terminating pod on a node may still be using its devices.
bool is_done_with_devices(const Pod& pod) {
  return pod.is_finished() || (pod.is_terminating() && !pod.is_assigned());
}

class ClaimTemplateController : public Controller {
 public:
  ClaimTemplateController() : Controller("claims", "ResourceClaimTemplate") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    if (const Pod* pod = change.new_as<Pod>()) {
      if (has_work(context, *pod)) context.enqueue(pod->key);
    } else if (change.new_as<ResourceClaimTemplate>() || change.new_as<ResourceClaim>()) {
      auto& waiting = context.state.get<Waiting>().pods;
      const auto found = waiting.find(change.after->title());
      if (found == waiting.end()) return;
      for (const std::string& pod : found->second) context.enqueue(pod);
      waiting.erase(found);
    }
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    require_full_engine();
    const PodRef pod = context.objects().find<Pod>(key);
    if (!pod || !has_work(context, *pod)) return;
    for (const PodResourceClaim& entry : pod->spec->resource_claims) {
      const auto name = claim_name_of(*pod, entry);
      if (!name) {
        make_claim(context, *context.objects().find<Pod>(key), entry);
      } else if (lacks_reservation(context, *pod, *name)) {
        reserve(context, *pod, object_key(pod->ns, *name), entry);
      }
    }
  }

 private:
  struct Waiting {
    // By the title of the object that they need.
    std::map<std::string, std::set<std::string>> pods;
  };

  static bool lacks_reservation(const ControllerContext& context, const Pod& pod,
                                std::string_view name) {
    if (!pod.is_assigned() || name.empty()) return false;
    const auto claim = context.objects().find<ResourceClaim>(pod.ns, name);
    return !claim || !claim->is_reserved_for(pod);
  }

  static bool has_work(const ControllerContext& context, const Pod& pod) {
    if (pod.is_terminating() || pod.is_finished()) return false;
    return std::ranges::any_of(pod.spec->resource_claims, [&](const PodResourceClaim& entry) {
      const auto name = claim_name_of(pod, entry);
      return !name || lacks_reservation(context, pod, *name);
    });
  }

  static void wait_for(const ControllerContext& context, const Pod& pod, Symbol kind,
                       std::string_view key) {
    context.state.get<Waiting>().pods[cat(kind, ' ', key)].insert(pod.key);
  }

  static void reserve(const ControllerContext& context, const Pod& pod, const std::string& key,
                      const PodResourceClaim& entry) {
    const auto claim = context.objects().find<ResourceClaim>(key);
    if (!claim || !claim->status.allocation) {
      wait_for(context, pod, ResourceClaim::kKind, key);
    } else if (entry.template_name.empty() || claim->was_made_for(pod)) {
      std::vector<ClaimConsumer> consumers = claim->status.reserved_for;
      consumers.push_back(ClaimConsumer::of(pod));
      context.api.patch(
          context.because(Reason("ResourceClaim.ReservedForBoundPod").with("pod", pod.key)), *claim,
          parse_json(reservation_patch(consumers)));
    }
  }

  static void make_claim(const ControllerContext& context, const Pod& pod,
                         const PodResourceClaim& entry) {
    const std::string template_key = object_key(pod.ns, entry.template_name);
    const ObjectRef source = context.objects().find(ResourceClaimTemplate::kKind, template_key);
    if (!source) {
      wait_for(context, pod, ResourceClaimTemplate::kKind, template_key);
      return;
    }
    const ObjectRef claim = context.create(json_text(claim_manifest(*source, pod, entry.name)),
                                           Reason("ResourceClaim.MadeFromTemplate")
                                               .with("pod", pod.key)
                                               .with("template", source->key));

    Json patch;
    Json& statuses = patch["status"]["resourceClaimStatuses"];
    auto generated = pod.generated_claims;
    generated.emplace_back(entry.name, claim->name());
    for (const auto& [name, claim_name] : generated) {
      Json& status = statuses.emplace_back();
      status["name"] = name.view();
      if (!claim_name.empty()) status["resourceClaimName"] = claim_name;
    }
    context.api.patch(context.because(Reason("ResourceClaim.NamedInStatus")
                                          .with("entry", entry.name)
                                          .with("claim", claim->key)),
                      pod, std::move(patch));
  }

  static Json claim_manifest(const Object& source, const Pod& pod, Symbol entry) {
    Json manifest = render(source)["spec"];
    manifest["apiVersion"] = source.api_version.view();
    manifest["kind"] = ResourceClaim::kKind.view();
    Json& metadata = manifest["metadata"];
    metadata["namespace"] = pod.ns.view();
    metadata["generateName"] = cat(pod.name(), '-', entry, '-');
    metadata["annotations"][kPodClaimAnnotation] = entry.view();
    metadata["ownerReferences"].push_back(owner_reference(pod));
    return manifest;
  }
};

class ClaimReleaseController : public Controller {
 public:
  ClaimReleaseController() : Controller("claims", "ResourceClaim") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    if (change.new_as<ResourceClaim>()) context.enqueue(change.after->key);
    const Pod* pod = as<Pod>(&change.subject());
    if (!pod || (change.after && !is_done_with_devices(*pod))) return;
    for (const PodResourceClaim& entry : pod->spec->resource_claims) {
      const std::string_view name = claim_name_of(*pod, entry).value_or("");
      if (!name.empty()) context.enqueue(object_key(pod->ns, name));
    }
    if (!pod->extended_claim.empty())
      context.enqueue(object_key(pod->ns, pod->extended_claim.view()));
  }

  // One change at a time: each enqueues it again for the next.
  void sync(const ControllerContext& context, const std::string& key) const override {
    const auto claim = context.objects().find<ResourceClaim>(key);
    if (!claim) return;
    const auto is_in_use_by = [&](std::string_view name, std::string_view uid) {
      const PodRef pod = context.objects().find<Pod>(claim->ns, name);
      return pod && pod->uid_text() == uid && !is_done_with_devices(*pod);
    };
    const auto patch = [&](const std::string& merge, const Reason& why) {
      context.api.patch(context.because(why), *claim, parse_json(merge));
    };
    std::vector<ClaimConsumer> users = claim->status.reserved_for;
    const bool lost_a_user = std::erase_if(users, [&](const ClaimConsumer& user) {
                               return user.is_pod() && !is_in_use_by(user.name, user.uid);
                             }) > 0;
    // Without the finalizer, an allocation is not the scheduler's, and stays.
    const bool holds_devices = claim->status.allocation && claim->is_protected();
    const OwnerReference* owner = claim->controller.get();

    if (holds_devices && users.empty() && (lost_a_user || claim->is_terminating())) {
      patch(deallocation_patch(), Reason("ResourceClaim.Deallocated"));
    } else if (lost_a_user) {
      patch(reservation_patch(users), Reason("ResourceClaim.ConsumerDone"));
    } else if (claim->is_protected() && !claim->status.allocation && claim->is_terminating()) {
      patch(finalizer_removal_patch(*claim), Reason("ResourceClaim.NotAllocated"));
    } else if (users.empty() && !claim->is_terminating() && owner && owner->kind == Pod::kKind &&
               !is_in_use_by(owner->name, owner->uid)) {
      context.api.remove(context.because(Reason("ResourceClaim.OwnerDone")), *claim, 0);
    }
  }
};

}  // namespace

const Controller& claim_template_controller() {
  static const ClaimTemplateController controller;
  return controller;
}

const Controller& claim_release_controller() {
  static const ClaimReleaseController controller;
  return controller;
}

}  // namespace schedscope
