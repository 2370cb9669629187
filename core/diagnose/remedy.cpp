#include "diagnose/remedy.h"

#include "diagnose/manifests.h"

namespace schedscope {
namespace {

Remedy remove_gates(const Pod& pod) {
  Remedy remedy{"remove-gate",
                cost::kSlip,
                cat("remove the scheduling gate", pod.spec->gates.size() > 1 ? "s " : " ",
                    join(pod.spec->gates, ", ")),
                json_field("schedulingGates", nullptr),
                {"Whatever set the gate, such as a quota or a batch queue, meant the pod to wait. "
                 "Ask first why it has not lifted it."}};
  remedy.in_place = true;
  return remedy;
}

Remedy change_scheduler(const Scene& scene) {
  const Symbol name = scene.world.scheduler().config().profiles.front().name;
  return {"change-scheduler",
          cost::kConcession,
          cat("hand the pod to ", name),
          json_field("schedulerName", name.view()),
          {cat("The pod does without whatever ", scene.pod.spec->scheduler_name,
               " adds. If that scheduler should be running, start it instead.")}};
}

}  // namespace

Remedy use_present_template(const Origin& origin) {
  const Workload& workload = *origin.workload();
  return {
      kRollOut, cost::kSlip - 5,
      cat("make the pod again from the present template of ", workload.kind, ' ', workload.name())};
}

Remedies remedies_for(const Scene& scene, const Rejection& rejection) {
  const Symbol plugin = rejection.plugin;
  Remedies out;
  if (plugin.empty()) out.push_back(change_scheduler(scene));
  if (plugin == "SchedulingGates") out.push_back(remove_gates(scene.pod));
  if (plugin == "NodeUnschedulable") uncordon(scene, out);
  if (plugin == "TaintToleration") get_past_taints(scene, out);
  if (plugin == "NodeAffinity") meet_node_rules(scene, rejection, out);
  if (plugin == "NodePorts") move_port(scene, out);
  if (plugin == "NodeResourcesFit") lower_requests(scene, out);
  if (plugin == "PodTopologySpread") relax_spread(scene, rejection, out);
  if (plugin == "InterPodAffinity") relax_pod_affinity(scene, rejection, out);
  mend_volumes(scene, rejection, out);
  if (plugin == "DynamicResources") mend_devices(scene, rejection, out);
  delete_culprit(scene, rejection, out);
  if (rejection.status.code == Code::Unschedulable) {
    stop_old_replica(scene, rejection, out);
    raise_priority(scene, out);
  }
  return out;
}

}  // namespace schedscope
