// Deletes the pods that use a device with a NoExecute taint, unless their claims tolerate it.
// Upstream: pkg/controller/devicetainteviction.

#include "cluster/device_selection.h"
#include "controllers/pod_actions.h"
#include "controllers/resource_claims.h"

namespace schedscope {
namespace {

struct EvictingTaint {
  DeviceId devices;  // An empty part matches any.
  DeviceTaint taint;
  std::shared_ptr<const DeviceTaintRule> rule;  // Null for a slice's own taint.
  Millis since = 0;
};

bool is_on(const EvictingTaint& taint, const DeviceId& id, const ObjectStore& objects) {
  if (!is_among(id, taint.devices)) return false;
  if (!taint.rule || !taint.rule->reads_attributes()) return true;
  bool is_selected = false;
  objects.each<ResourceSlice>([&](const ResourceSlice& slice) {
    for (const Device& device : slice.devices)
      is_selected |= slice.id_of(device) == id && rule_selects(*taint.rule, slice, device, objects);
  });
  return is_selected;
}

struct EvictingTaints {
  // By the title of the slice or rule that gives them.
  std::map<std::string, std::vector<EvictingTaint>> by_source;
};

std::vector<EvictingTaint> evicting_taints_of(const Change& change, const Behaviour& behaviour) {
  std::vector<EvictingTaint> found;
  if (const auto* slice = change.new_as<ResourceSlice>()) {
    for (const Device& device : slice->devices) {
      for (const DeviceTaint& taint : device.taints) found.push_back({slice->id_of(device), taint});
    }
  }
  // A rule with no selector at all evicts nobody, although the scheduler applies it to all devices.
  if (const auto rule = as<DeviceTaintRule>(change.after);
      rule && rule->taint && rule->selector && behaviour.device_taint_rules) {
    found.push_back({*rule->selector, *rule->taint, rule});
  }
  std::erase_if(
      found, [](const EvictingTaint& each) { return each.taint.effect != TaintEffect::NoExecute; });
  return found;
}

// Absent if for ever. Only a toleration that names the effect counts here.
std::optional<Millis> time_tolerated(const Allocation::Result& result, const Taint& taint) {
  std::optional<Millis> least;
  for (const Toleration& toleration : result.tolerations) {
    if (!toleration.effect || !toleration.covers(taint)) continue;
    if (!toleration.seconds) return std::nullopt;
    least = earlier(least, std::clamp<std::int64_t>(*toleration.seconds, 0, INT32_MAX) * kSecond);
  }
  return least.value_or(0);
}

class DeviceEvictionController : public Controller {
 public:
  DeviceEvictionController() : Controller("claims", "device taints") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    if (!context.behaviour.device_taints) return;
    const Object& subject = change.subject();
    if (subject.kind == ResourceSlice::kKind || subject.kind == DeviceTaintRule::kKind)
      note_taints(context, change);
    const auto* known = context.state.find<EvictingTaints>();
    if (!known || known->by_source.empty()) return;
    require_full_engine();
    if (change.new_as<ResourceClaim>()) context.enqueue(subject.key);
    const Pod* pod = change.new_as<Pod>();
    if (!pod || !pod->is_assigned()) return;
    for (const PodResourceClaim& entry : pod->spec->resource_claims)
      context.enqueue(object_key(pod->ns, claim_name_of(*pod, entry).value_or("")));
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    const auto claim = context.objects().find<ResourceClaim>(key);
    if (!claim || !claim->status.allocation) return;
    std::optional<Millis> due;
    Reason why;
    for (const auto& [source, taints] : context.state.get<EvictingTaints>().by_source) {
      for (const EvictingTaint& each : taints) {
        const auto& [devices, taint, rule, since] = each;
        for (const Allocation::Result& result : claim->status.allocation->results) {
          const auto tolerated = time_tolerated(result, taint);
          if (!is_on(each, result.device, context.objects()) || !tolerated ||
              (due && *due <= since + *tolerated))
            continue;
          due = since + *tolerated;
          why = Reason("ResourceClaim.DeviceTainted")
                    .with("device", result.device[2])
                    .with("taint", taint.text());
        }
      }
    }
    if (!due) return;
    if (*due > context.now) {
      context.enqueue(key, *due - context.now);
      return;
    }
    for (const ClaimConsumer& user : claim->status.reserved_for) evict(context, *claim, user, why);
  }

 private:
  static void note_taints(const ControllerContext& context, const Change& change) {
    require_full_engine();
    auto& by_source = context.state.get<EvictingTaints>().by_source;
    const std::string source = change.subject().title();
    std::vector<EvictingTaint> taints = evicting_taints_of(change, context.behaviour);
    for (EvictingTaint& each : taints) {
      const auto added = each.taint.added;
      each.since = added ? (*added - context.api.wall_clock(0)) * kSecond : context.now;
      for (const EvictingTaint& old : by_source[source]) {
        if (old.devices == each.devices && old.taint == each.taint) each.since = old.since;
      }
    }
    by_source.erase(source);
    if (taints.empty()) return;
    by_source[source] = std::move(taints);
    context.objects().each<ResourceClaim>(
        [&](const ResourceClaim& claim) { context.enqueue(claim.key); });
  }

  static void evict(const ControllerContext& context, const ResourceClaim& claim,
                    const ClaimConsumer& user, const Reason& why) {
    const PodRef pod = context.objects().find<Pod>(claim.ns, user.name);
    if (!pod || pod->uid_text() != user.uid || !pod->is_assigned() || pod->is_terminating()) return;
    // Kubernetes looks only at the claims that a pod names.
    if (pod->extended_claim == claim.name()) return;
    context.trace.add(
        KubernetesEvent{"Normal", "DeviceTaintManagerEviction", pod->key, "Marking for deletion"});
    mark_disrupted(context, *pod, Symbol("DeletionByDeviceTaintManager"),
                   "Device Taint manager: deleting due to NoExecute taint");
    delete_pod(context, *pod, why);
  }
};

}  // namespace

const Controller& device_eviction_controller() {
  static const DeviceEvictionController controller;
  return controller;
}

}  // namespace schedscope
