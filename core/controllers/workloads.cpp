#include "controllers/workloads.h"

#include <nlohmann/json.hpp>

#include "api/workloads.h"
#include "manifest/render.h"

namespace schedscope {
namespace {

// Wakes the owner of kind `Owner` when it, or something that it owns, changes.
template <class Owner, class Child>
class OwnerController : public Controller {
 public:
  OwnerController() : Controller("workloads", Owner::kKind.view()) {}

  void observe(const ControllerContext& context, const Change& change) const override {
    const Object& object = change.subject();
    if (object.kind == Owner::kKind) context.wake(object.key);
    if (object.kind != Child::kKind || !object.controller ||
        object.controller->kind != Owner::kKind) {
      return;
    }
    const std::string owner = object_key(object.ns, object.controller->name);
    auto& keys = context.memory.get<Children>().keys[owner];
    if (change.after) keys.insert(object.key);
    if (!change.after) keys.erase(object.key);
    if (!change.after || object.is_terminating()) context.wake(owner);
  }

 protected:
  static std::vector<std::shared_ptr<const Child>> children(const ControllerContext& context,
                                                            const std::string& owner) {
    std::vector<std::shared_ptr<const Child>> found;
    for (const std::string& key : context.memory.get<Children>().keys[owner]) {
      found.push_back(context.objects().find<Child>(key));
    }
    return found;
  }

  static Json metadata_under(const Owner& owner, Json metadata) {
    metadata["namespace"] = owner.ns.view();
    metadata["ownerReferences"] = Json::array({{{"apiVersion", "apps/v1"},
                                                {"kind", owner.kind.view()},
                                                {"name", owner.name()},
                                                {"uid", owner.uid_text()},
                                                {"controller", true}}});
    return metadata;
  }

 private:
  struct Children {
    std::map<std::string, std::set<std::string>> keys;
  };
};

class DeploymentController : public OwnerController<Deployment, ReplicaSet> {
  void sync(const ControllerContext& context, const std::string& key) const override {
    const auto deployment = context.objects().find<Deployment>(key);
    const Caller caller =
        context.because(cat("Deployment ", key, deployment ? " changed" : " is gone"));
    Json spec = deployment ? render(*deployment)["spec"] : Json();
    bool has_current = false;
    for (const auto& set : children(context, key)) {
      if (!deployment) {
        context.api.remove(caller, *set, 0);
        continue;
      }
      Json pod = render(*set)["spec"]["template"];
      pod["metadata"]["labels"].erase("pod-template-hash");
      const bool is_current = pod == spec["template"];
      has_current |= is_current;
      context.api.patch(caller, *set,
                        {{"spec", {{"replicas", is_current ? deployment->replicas : 0}}}});
    }
    if (!deployment || has_current) return;
    const std::string hash = name_suffix(stable_hash(spec["template"].dump()), 10);
    spec["template"]["metadata"]["labels"]["pod-template-hash"] = hash;
    spec["selector"]["matchLabels"]["pod-template-hash"] = hash;
    const Json set{
        {"apiVersion", "apps/v1"},
        {"kind", "ReplicaSet"},
        {"metadata", metadata_under(*deployment, {{"name", cat(deployment->name(), '-', hash)}})},
        {"spec",
         {{"replicas", deployment->replicas},
          {"selector", spec["selector"]},
          {"template", spec["template"]}}}};
    context.api.apply(caller, set.dump());
  }
};

class ReplicaSetController : public OwnerController<ReplicaSet, Pod> {
  void sync(const ControllerContext& context, const std::string& key) const override {
    const auto set = context.objects().find<ReplicaSet>(key);
    const std::size_t wanted = set ? set->replicas : 0;
    auto pods = children(context, key);
    std::erase_if(pods,
                  [](const PodRef& pod) { return pod->is_terminating() || pod->is_finished(); });
    std::ranges::sort(pods, {},
                      [](const PodRef& pod) { return std::pair(!pod->is_assigned(), pod->uid); });
    const Caller caller = context.because(cat("ReplicaSet ", key, " wants ", wanted, " pods"));
    for (std::size_t i = wanted; i < pods.size(); ++i) context.api.remove(caller, *pods[i], {});
    if (pods.size() >= wanted) return;

    Json pod = render(*set)["spec"]["template"];
    pod["apiVersion"] = "v1";
    pod["kind"] = "Pod";
    pod["metadata"] = metadata_under(*set, pod["metadata"]);
    pod["metadata"].erase("name");
    pod["metadata"]["generateName"] = cat(set->name(), '-');
    const std::string manifest = pod.dump();
    for (std::size_t i = pods.size(); i < wanted; ++i) context.api.apply(caller, manifest);
  }
};

}  // namespace

const Controller& deployment_controller() {
  static const DeploymentController controller;
  return controller;
}

const Controller& replica_set_controller() {
  static const ReplicaSetController controller;
  return controller;
}

}  // namespace schedscope
