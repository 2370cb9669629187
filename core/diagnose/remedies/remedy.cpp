#include "diagnose/remedies/remedy.h"

#include "diagnose/manifests.h"

namespace schedscope {
namespace {

void remove_gates(const RemedyContext& context, const Rejection&, Remedies& out) {
  const auto& gates = context.pod.spec->gates;
  out.push_back({"remove-gate",
                 cost::kTypo,
                 Reason("Remedy.RemoveGates").with("count", gates.size()).with("gates", gates),
                 json_field("schedulingGates", nullptr),
                 {Reason("SideEffect.GatedOnPurpose")}});
  out.back().in_place = true;
}

void change_scheduler(const RemedyContext& context, const Rejection&, Remedies& out) {
  const Symbol name = context.world.scheduler().config().profiles.front().name;
  out.push_back(
      {"change-scheduler",
       cost::kConcession,
       Reason("Remedy.ChangeScheduler").with("scheduler", name),
       json_field("schedulerName", name.view()),
       {Reason("SideEffect.LosesScheduler").with("scheduler", context.pod.spec->scheduler_name)}});
}

constexpr std::pair<std::string_view, Propose*> kRemediesByPlugin[] = {
    {"", change_scheduler},  // No plugin has had a say, since the pod has no profile.
    {"SchedulingGates", remove_gates},
    {"NodeUnschedulable", uncordon},
    {"TaintToleration", get_past_taints},
    {"NodeAffinity", meet_node_rules},
    {"NodePorts", move_port},
    {"NodeResourcesFit", lower_requests},
    {"PodTopologySpread", relax_spread},
    {"InterPodAffinity", relax_pod_affinity},
    {"VolumeBinding", provide_volumes},
    {"VolumeBinding", start_disk_driver},
    {"NodeAffinity", start_disk_driver},
    {"VolumeRestrictions", provide_volumes},
    {"VolumeZone", provide_volumes},
    {"NodeVolumeLimits", provide_volumes},
    {"NodeVolumeLimits", install_driver},
    {"NodeDeclaredFeatures", upgrade_kubelet},
    {"DynamicResources", provide_devices},
};

}  // namespace

Remedies remedies_for(const RemedyContext& context, const Rejection& rejection) {
  Remedies out;
  for (const auto& [plugin, propose] : kRemediesByPlugin) {
    if (rejection.plugin.view() == plugin) propose(context, rejection, out);
  }
  // These serve whichever plugin refused, since they only take other pods away.
  delete_culprit(context, rejection, out);
  if (rejection.status.code == Code::Unschedulable) {
    stop_old_replica(context, rejection, out);
    raise_priority(context, rejection, out);
  }
  return out;
}

Remedy use_present_template(const PodOrigin& origin) {
  const Workload& workload = *origin.workload();
  return {kRollOut, cost::kTypo - 5,
          Reason("Remedy.UsePresentTemplate")
              .with("kind", workload.kind)
              .with("owner", workload.name())};
}

Reason from_to(std::string_view from, std::string_view to) {
  return Reason("Remedy.FromTo").with("from", from).with("to", to);
}

Reason together(const std::vector<Reason>& changes) {
  return join_reasons(changes, "List.AndClause");
}

}  // namespace schedscope
