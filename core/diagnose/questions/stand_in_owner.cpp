#include "diagnose/questions/stand_in_owner.h"

#include <nlohmann/json.hpp>

#include "api/workloads.h"
#include "controllers/drain.h"
#include "controllers/ownership.h"
#include "diagnose/manifests.h"

namespace schedscope {
namespace {

struct OwedPods {
  std::map<std::string, PodRef> by_key;
};

// Its pods are all alike, so it need not wait for a name to be free.
bool replaces_at_once(Symbol owner) {
  return owner == ReplicaSet::kKind || owner == ReplicationController::kKind;
}

class StandInOwner : public Controller {
 public:
  StandInOwner() : Controller("workloads", "stand-in") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    const PodRef before = as<Pod>(change.before);
    if (!before || (change.after && !change.after->is_terminating())) return;
    auto& owed = context.state.get<OwedPods>().by_key;
    if (is_active(*before) && has_unseen_owner(*before, context.objects()))
      owed[before->key] = before;
    if (owed.contains(before->key)) context.enqueue(before->key);
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    auto& owed = context.state.get<OwedPods>().by_key;
    const PodRef pod = owed.at(key);
    const bool keeps_name = !replaces_at_once(pod->controller->kind);
    if (keeps_name && context.objects().find<Pod>(key)) return;
    owed.erase(key);
    Json copy = replica_of(*pod);
    copy.erase("status");
    Json& metadata = copy["metadata"];
    // A uid spares it admission, which would look for classes that the input may lack too.
    metadata["uid"] = cat("copy-of-", pod->uid);
    if (!keeps_name) {
      metadata.erase("name");
      metadata["generateName"] = cat(pod->controller->name, '-');
    }
    context.api.apply(context.because({}), json_text(copy));
  }
};

}  // namespace

bool has_unseen_owner(const Pod& pod, const ObjectStore& objects) {
  return pod.controller && !stays_through_drain(pod) &&
         !as_workload(find_owner(objects, pod).get());
}

void add_stand_in_owner(Scenario& scenario) {
  static const StandInOwner stand_in;
  auto& controllers = scenario.controllers;
  if (std::ranges::count(controllers, stand_in.name(), &Controller::name) > 0 &&
      controllers.back() != &stand_in)
    controllers.push_back(&stand_in);
}

}  // namespace schedscope
