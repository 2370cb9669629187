// What a blocker means on a managed platform.

#include "diagnose/questions/around_the_scheduler.h"
#include "diagnose/shell.h"

namespace schedscope {
namespace {

// Of nodes that look like room and are not, those that the pod would otherwise accept.
void add_note_on_nodes(ReasonCode code, const std::vector<NodeRef>& nodes, const Pod& pod,
                       std::vector<Note>& notes) {
  std::vector<std::string_view> names;
  for (const NodeRef& node : nodes) {
    const bool is_barred =
        node->unschedulable || first_barring_taint(node->taints, pod.spec->tolerations);
    if (is_barred && pod.spec->accepts(*node)) names.push_back(node->key);
  }
  if (!names.empty())
    notes.push_back(
        {"platform", Reason(code).with("count", names.size()).with("nodes", first_few(names))});
}

void add_node_notes(const Surroundings& around, const Pod& pod, std::vector<Note>& notes) {
  add_note_on_nodes("Around.Starting", around.starting, pod, notes);
  add_note_on_nodes("Around.Leaving", around.leaving, pod, notes);
  if (around.platform != Platform::EksFargate)
    return add_note_on_nodes("Around.Serverless", around.serverless, pod, notes);
  notes.push_back(
      {.topic = "platform",
       .message = Reason("Around.NoFargateProfile"),
       .is_finding = true,
       .details = {Reason("Around.FargateProfileAdvice").with("namespace", pod.ns)},
       .commands = {shell_comment("First set CLUSTER."),
                    cat(R"(eksctl create fargateprofile --cluster="${CLUSTER:?}" --name=)",
                        shell_word(pod.ns.view()), " --namespace=", shell_word(pod.ns.view()))}});
}

bool has_gpu_by_its_labels(const Node& node) {
  return std::ranges::any_of(node.labels, [](const Labels::Entry& label) {
    return has_word(
        "cloud.google.com/gke-accelerator kubernetes.azure.com/accelerator "
        "k8s.amazonaws.com/accelerator karpenter.k8s.aws/instance-gpu-count "
        "nvidia.com/gpu.present",
        label.first.view());
  });
}

// A resource that a platform's own agent must advertise, and that no node has.
void add_resource_notes(const LoadedCluster& cluster, const Pod& pod, std::vector<Note>& notes) {
  const NodeSpan nodes = cluster.world().scheduler().state().cache.nodes();
  for (const auto& [resource, amount] : pod.spec->request.total.scalars) {
    const auto has_it = [name = resource](const NodeInfo* node) {
      return node->allocatable.get(name) > 0;
    };
    if (amount == 0 || std::ranges::any_of(nodes, has_it)) continue;
    if (resource == "vpc.amazonaws.com/pod-eni") {
      notes.push_back(
          {.topic = "platform",
           .message = Reason("Around.PodEni"),
           .commands = {"kubectl get securitygrouppolicies -A",
                        "kubectl set env daemonset/aws-node -n kube-system ENABLE_POD_ENI=true"}});
    } else if (resource == "vpc.amazonaws.com/PrivateIPv4Address") {
      notes.push_back({"platform", Reason("Around.WindowsAddress")});
    } else if (resource == kGpu) {
      const auto with_gpu = std::ranges::find_if(
          nodes, [](const NodeInfo* node) { return has_gpu_by_its_labels(*node->node); });
      if (with_gpu != nodes.end())
        notes.push_back(
            {"platform", Reason("Around.GpuNotAdvertised").with("node", (*with_gpu)->name), true});
    }
  }
}

void add_pod_limit_note(const LoadedCluster& cluster, const Survey& survey,
                        std::vector<Note>& notes) {
  const Platform platform = cluster.surroundings().platform;
  if (survey.groups.empty()) return;
  const NodeInfo& nearest =
      *cluster.world().scheduler().state().cache.find_node(survey.groups.front().nearest().name);
  if (nearest.requested.get(kPods) < nearest.allocatable.pods || is_serverless(*nearest.node))
    return;
  if (platform == Platform::Eks) {
    notes.push_back({"platform", Reason("Around.PodLimitByAddresses")
                                     .with("node", nearest.name)
                                     .with("pods", nearest.allocatable.pods)});
  } else if (platform == Platform::Gke || platform == Platform::Aks) {
    notes.push_back({"platform", Reason("Around.PodLimitOfPool")
                                     .with("node", nearest.name)
                                     .with("pods", nearest.allocatable.pods)});
  }
}

}  // namespace

std::vector<Note> notes_on_platform(const LoadedCluster& cluster, const Pod& pod,
                                    const Survey& survey) {
  std::vector<Note> notes;
  add_node_notes(cluster.surroundings(), pod, notes);
  if (cluster.surroundings().platform == Platform::Gke && !cluster.is_dumped(pod) &&
      pod.spec->request.total.scalar(kGpu) > 0 &&
      !tolerates(pod.spec->tolerations, {kGpu, Symbol("present")}))
    notes.push_back({"platform", Reason("Around.GkeToleratesGpu")});
  add_resource_notes(cluster, pod, notes);
  add_pod_limit_note(cluster, survey, notes);
  if (cluster.surroundings().platform == Platform::GkeAutopilot)
    notes.push_back({.topic = "platform",
                     .message = Reason("Around.AutopilotMakesNodes"),
                     .is_finding = true,
                     .details = {Reason("Around.Autopilot")}});
  return notes;
}

Note note_on_fargate_pod(const Pod& pod) {
  const auto profile = pod.labels.find(Symbol("eks.amazonaws.com/fargate-profile"));
  return {.topic = "platform",
          .message = profile ? Reason("Around.FargateProfile").with("profile", *profile)
                             : Reason("Around.FargateWithoutProfile"),
          .details = {Reason("Around.FargateLimits")},
          .commands = {cat("kubectl describe ", kubectl_target("pod", pod.ns, pod.name()))}};
}

}  // namespace schedscope
