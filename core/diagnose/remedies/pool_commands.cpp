#include "diagnose/remedies/pool_commands.h"

#include "diagnose/shell.h"

namespace schedscope {
namespace {

using Manager = Pool::Manager;

std::string flag(std::string_view name, const auto& value) {
  return cat(" --", name, '=', shell_word(cat(value)));
}

// With the pool's name, or with a command that reads it from a node.
std::string name_flag(std::string_view name, const Pool& pool) {
  if (!pool.is_unnamed) return flag(name, pool.name);
  std::string key;
  for (const char letter : pool.label.view()) {
    if (letter == '.') key += '\\';
    key += letter;
  }
  return cat(" --", name, "=\"$(kubectl get ", kubectl_target("node", {}, pool.nodes.front()->key),
             " -o 'jsonpath={.metadata.labels.", key, "}')\"");
}

// Collects the variables that a command needs.
class Variables {
 public:
  std::string word(std::string_view variable) {
    names_.push_back(variable);
    return cat("\"${", variable, ":?}\"");
  }
  std::string flag(std::string_view name, std::string_view variable) {
    return cat(" --", name, '=', word(variable));
  }
  // Only eksctl writes the cluster's name on the nodes.
  std::string eks_cluster(std::string_view name, const Node& node) {
    const auto known = node.labels.find(Symbol("alpha.eksctl.io/cluster-name"));
    return known ? schedscope::flag(name, *known) : flag(name, "CLUSTER");
  }
  std::string gke_cluster() {
    const std::string cluster = flag("cluster", "CLUSTER");
    return cat(cluster, flag("location", "LOCATION"));
  }
  std::string aks_cluster() {
    const std::string group = flag("resource-group", "RESOURCE_GROUP");
    return cat(group, flag("cluster-name", "CLUSTER"));
  }

  Commands before(std::string command) const {
    if (names_.empty()) return {std::move(command)};
    return {shell_comment(cat("First set ", in_english(all_of_these(names_)), '.')),
            std::move(command)};
  }

 private:
  std::vector<std::string_view> names_;
};

std::int64_t size_of(const Pool& pool) {
  return std::ranges::count_if(pool.nodes, [](const NodeRef& node) { return !is_leaving(*node); });
}

// GKE counts a pool's nodes by zone.
std::int64_t size_of_largest_zone(const Pool& pool) {
  std::size_t largest = pool.zones.empty() ? pool.nodes.size() : 0;
  for (const auto& [zone, count] : pool.zones) largest = std::max(largest, count);
  return static_cast<std::int64_t>(largest);
}

bool is_spot_label(const Labels::Entry& label) {
  return describes_machine(label.first) &&
         (lower_case(label.second.view()) == "spot" ||
          (label.first.view().ends_with("/gke-spot") && label.second == "true"));
}

// What differs between the commands that make a pool.
struct NewPoolFlags {
  std::string_view count, machine, zones, labels, between_labels, spot, windows;
};

}  // namespace

Commands commands_to_grow(const Pool& pool, const WantedNodes& wanted,
                          std::span<const ScalingGroup> groups) {
  std::int64_t size = pool.manager == Manager::Gke ? size_of_largest_zone(pool) : size_of(pool);
  for (const ScalingGroup& group : groups) size = std::max(size, group.target);
  size += wanted.count;
  const bool is_over_max = !groups.empty() && size > groups.front().max;
  Variables set;
  switch (pool.manager) {
    case Manager::Eks:
      return set.before(
          cat("aws eks update-nodegroup-config", set.eks_cluster("cluster-name", wanted.model),
              name_flag("nodegroup-name", pool), " --scaling-config desiredSize=", size,
              is_over_max ? cat(",maxSize=", size) : ""));
    case Manager::Eksctl:
      return set.before(cat("eksctl scale nodegroup", set.eks_cluster("cluster", wanted.model),
                            name_flag("name", pool), flag("nodes", size),
                            is_over_max ? flag("nodes-max", size) : ""));
    case Manager::Gke:
      if (is_over_max) {
        return set.before(cat("gcloud container node-pools update", set.gke_cluster(),
                              " --enable-autoscaling", flag("min-nodes", groups.front().min),
                              flag("max-nodes", size), ' ', shell_word(pool.name.view())));
      }
      return {shell_comment("First set CLUSTER and LOCATION. The number is for each zone."),
              cat(R"(gcloud container clusters resize "${CLUSTER:?}" --location="${LOCATION:?}")",
                  flag("node-pool", pool.name), flag("num-nodes", size))};
    case Manager::Aks:
      if (groups.empty()) {
        return set.before(cat("az aks nodepool scale", set.aks_cluster(), flag("name", pool.name),
                              flag("node-count", size)));
      }
      // AKS refuses to scale a pool that its autoscaler has.
      return set.before(cat("az aks nodepool update", set.aks_cluster(), flag("name", pool.name),
                            " --update-cluster-autoscaler",
                            flag("min-count", is_over_max ? groups.front().min : size),
                            flag("max-count", std::max(size, groups.front().max))));
    case Manager::MachineSet:
      return {cat("oc scale ",
                  kubectl_target("machinesets.machine.openshift.io",
                                 Symbol("openshift-machine-api"), pool.name.view()),
                  flag("replicas", size))};
    case Manager::Karpenter:
    case Manager::NodeGroup:
      break;
  }
  return {};
}

Commands commands_for_new_pool(const Pool& like, const WantedNodes& wanted) {
  Variables set;
  std::string command;
  NewPoolFlags flags;
  std::string_view zone = wanted.plan.zone().view();
  const LabelPlan& plan = wanted.plan;
  // A pod that selects a pool by its name has chosen the new one's.
  const auto names_pool = [&](const Labels::Entry& label) {
    return label.first == like.label || label.first == "agentpool";
  };
  const auto pool_name = [&] {
    const auto chosen = std::ranges::find_if(plan.changes(), names_pool);
    return chosen == plan.changes().end() ? set.word("NEW_POOL")
                                          : shell_word(chosen->second.view());
  };
  if (like.manager == Manager::Eks || like.manager == Manager::Eksctl) {
    command = cat("eksctl create nodegroup", set.eks_cluster("cluster", wanted.model));
    command += cat(" --name=", pool_name());
    flags = {"nodes",
             "node-type",
             "node-zones",
             "node-labels",
             ",",
             " --spot",
             " --node-ami-family=WindowsServer2022CoreContainer"};
  } else if (like.manager == Manager::Aks) {
    command = cat("az aks nodepool add", set.aks_cluster());
    command += cat(" --name=", pool_name());
    flags = {"node-count",       "node-vm-size",      "zones", "labels", " ",
             " --priority=Spot", " --os-type=Windows"};
    zone.remove_prefix(zone.rfind('-') + 1);  // Azure's eastus-2 is zone 2, and 0 is none.
    if (zone == "0") zone = {};
  } else if (like.manager == Manager::Gke) {
    command = cat("gcloud container node-pools create", set.gke_cluster());
    command += cat(' ', pool_name());
    flags = {"num-nodes",
             "machine-type",
             "node-locations",
             "node-labels",
             ",",
             " --spot",
             " --image-type=WINDOWS_LTSC_CONTAINERD"};
  } else {
    return {};
  }
  const bool needs_other_type =
      wanted.is_larger || std::ranges::any_of(plan.changes(), [&](const Labels::Entry& label) {
        return describes_machine(label.first) && !is_spot_label(label) && !names_pool(label);
      });
  const auto type =
      (needs_other_type ? plan.labels() : wanted.model.labels).find(kInstanceTypeLabel);
  command += flag(flags.count, wanted.count);
  command += type ? flag(flags.machine, *type) : set.flag(flags.machine, "MACHINE_TYPE");
  if (!zone.empty()) command += flag(flags.zones, zone);
  std::vector<std::string> labels;
  for (const Labels::Entry& label : plan.labels()) {
    if (label.first == "kubernetes.io/os" && label.second == "windows") command += flags.windows;
    if (!plan.is_demanded(label.first)) continue;
    if (label.first == "cloud.google.com/gke-accelerator")
      command += cat(flag("accelerator", cat("type=", label.second)), ",count=", set.word("GPUS"));
    if (is_spot_label(label)) command += flags.spot;
    if (!is_reserved_label(label.first))
      labels.push_back(shell_word(cat(label.first, '=', label.second)));
  }
  if (!labels.empty()) command += cat(" --", flags.labels, ' ', join(labels, flags.between_labels));
  return set.before(std::move(command));
}

Commands commands_to_add_gke_zone(const Pool& pool, Symbol zone) {
  std::vector<Symbol> zones;
  zones.reserve(pool.zones.size() + 1);
  for (const auto& [each, count] : pool.zones) zones.push_back(each);
  zones.push_back(zone);
  Variables set;
  Commands commands =
      set.before(cat("gcloud container node-pools update", set.gke_cluster(),
                     flag("node-locations", join(zones, ",")), ' ', shell_word(pool.name.view())));
  commands.insert(
      commands.begin(),
      shell_comment("This replaces the list of zones. Add any that has no node today."));
  return commands;
}

}  // namespace schedscope
