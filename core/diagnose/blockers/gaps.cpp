#include "diagnose/blockers/gaps.h"

#include "api/devices.h"
#include "api/pod_group.h"
#include "api/policies.h"
#include "api/storage.h"
#include "diagnose/blockers/provisioners.h"
#include "diagnose/owner.h"
#include "plugins/volumes/pod_claims.h"

namespace schedscope {
namespace {

template <class T>
bool has_none(const ObjectStore& objects) {
  return objects.all(T::kKind).empty();
}

constexpr std::string_view kDriverKinds =
    "csinodes,csidrivers,csistoragecapacities,volumeattachments";

bool was_found_unschedulable(const Pod& pod) {
  const Condition* scheduled = find_condition(pod.conditions, kPodScheduled);
  return scheduled && scheduled->reason == "Unschedulable";
}

std::optional<Gap> volume_gap(const ObjectStore& objects, const Pod& pod, const PodVolume& volume) {
  const auto unseen = [](Reason message, bool decisive) {
    return Gap{"volumes", std::move(message),
               fetch_command(cat("pvc,pv,storageclasses,", kDriverKinds)), decisive};
  };
  const std::string name = volume.claim_name_in(pod.name());
  const auto claim = objects.find<PersistentVolumeClaim>(pod.ns, name);
  if (!claim) {
    // Classes without a single volume show a cluster that has no claims at all.
    const bool has_no_storage =
        !has_none<StorageClass>(objects) && has_none<PersistentVolume>(objects);
    return unseen(Reason("Gap.Claim").with("claim", name),
                  has_none<PersistentVolumeClaim>(objects) && !has_no_storage);
  }
  if (!claim->volume_name.empty()) {
    if (objects.find<PersistentVolume>(claim->volume_name)) return std::nullopt;
    return unseen(Reason("Gap.Volume").with("volume", claim->volume_name).with("claim", name),
                  has_none<PersistentVolume>(objects));
  }
  const auto storage_class = objects.find<StorageClass>(claim->storage_class.view());
  if (!storage_class && !claim->storage_class.empty()) {
    return unseen(
        Reason("Gap.StorageClass").with("class", claim->storage_class).with("claim", name),
        has_none<StorageClass>(objects));
  }
  if (!has_none<PersistentVolume>(objects) || (storage_class && storage_class->can_provision()))
    return std::nullopt;
  return unseen(Reason("Gap.FreeVolume").with("claim", name), false);
}

// Attach limits and storage capacity are told by objects that drivers publish.
std::optional<Gap> driver_gap(const ObjectStore& objects, const Pod& pod, const PodVolume& mount) {
  const auto unseen = [](Reason message, bool may_hide_blocker) {
    return Gap{"volumes", std::move(message), fetch_command(kDriverKinds), false, may_hide_blocker};
  };
  const VolumeClaimRef claim = find_claim(objects, pod, mount);
  if (!claim) return std::nullopt;
  const auto volume = objects.find<PersistentVolume>(claim->volume_name);
  const auto storage_class = objects.find<StorageClass>(claim->storage_class.view());
  const bool is_to_be_made = !volume && storage_class && storage_class->can_provision();
  if (!is_to_be_made && (!volume || volume->disk.type == Disk::Type::Other)) return std::nullopt;
  const Symbol name = volume ? volume->disk.driver : storage_class->provisioner;
  const auto driver = objects.find<CsiDriver>(name.view());
  if (has_none<CsiNode>(objects)) {
    Gap gap = unseen(Reason("Gap.CsiNodes"), true);
    // The driver would seem to be missing on every node.
    gap.decisive = driver && driver->must_be_installed;
    return gap;
  }
  if (has_none<CsiDriver>(objects) && is_on_a_node(name, objects)) {
    if (is_to_be_made)
      return unseen(Reason("Gap.CsiDrivers").with("driver", name).with("claim", claim->name()),
                    true);
    if (has_none<VolumeAttachment>(objects) && was_found_unschedulable(pod))
      return unseen(Reason("Gap.VolumeAttachments"), true);
  }
  if (is_to_be_made && driver && driver->reports_capacity && has_none<CsiStorageCapacity>(objects))
    return unseen(Reason("Gap.StorageCapacities").with("driver", name), false);
  return std::nullopt;
}

void add_storage_gaps(const ObjectStore& objects, const Pod& pod, std::vector<Gap>& gaps) {
  for (const PodVolume& volume : pod.spec->volumes) {
    if (!volume.has_claim()) continue;
    auto gap = volume_gap(objects, pod, volume);
    if (!gap) gap = driver_gap(objects, pod, volume);
    if (gap && std::ranges::count(gaps, gap->message, &Gap::message) == 0)
      gaps.push_back(std::move(*gap));
  }
}

// An extended resource that no node lists may come from a DeviceClass.
std::optional<Gap> provider_gap(const World& world, const Pod& pod) {
  for (const auto& [name, amount] : pod.spec->request.total.scalars) {
    const auto lists_it = [resource = name](const NodeInfo* node) {
      return node->allocatable.get(resource) > 0;
    };
    if (amount == 0 || is_huge_pages(name) ||
        std::ranges::any_of(world.scheduler().state().cache.nodes(), lists_it)) {
      continue;
    }
    return Gap{"devices", Reason("Gap.Provider").with("resource", name),
               fetch_command("resourceclaims,deviceclasses,resourceslices")};
  }
  return std::nullopt;
}

// A dump by the documented command has the Namespaces, so one without may be of chosen pods only.
bool may_lack_pods(const LoadedCluster& cluster) {
  const auto& namespaces = cluster.dumped_namespaces();
  const auto is_dumped = [&](Symbol ns) {
    const ObjectRef object = cluster.objects().find(Namespace::kKind, ns.view());
    return object && !object->given_uid.empty();
  };
  const auto was_running = [](const auto& entry) {
    return !as<Pod>(entry.second.get())->spec->initial_node.empty();
  };
  return std::ranges::none_of(namespaces, is_dumped) &&
         (namespaces.size() == 1 ||
          std::ranges::none_of(cluster.objects().all(Pod::kKind), was_running));
}

bool reads_namespace_labels(const AffinityTerm& term) {
  return term.role != AffinityTerm::Role::Prefer &&
         std::ranges::any_of(term.namespace_selector.requirements(), [](const Requirement& each) {
           return each.key != "kubernetes.io/metadata.name";
         });
}

bool needs_unseen_namespaces(const World& world, const Pod& pod) {
  if (!world.objects().find(Namespace::kKind, pod.ns.view())->given_uid.empty()) return false;
  return std::ranges::any_of(pod.spec->affinity_terms, reads_namespace_labels) ||
         std::ranges::any_of(
             world.scheduler().state().cache.pod_index().held_terms(), [&](const auto& held) {
               return reads_namespace_labels(*held.term) && held.term->selector.matches(pod.labels);
             });
}

}  // namespace

std::string fetch_command(std::string_view kinds) {
  return cat("kubectl get ", kinds, " -A -o yaml");
}

std::vector<Gap> general_gaps(const LoadedCluster& cluster) {
  if (!cluster.is_run() && has_none<Pod>(cluster.objects())) {
    const bool has_nodes = !has_none<Node>(cluster.objects());
    return {{"pods", has_nodes ? Reason("Gap.Pods") : Reason("Gap.NodesAndPods"),
             fetch_command(has_nodes ? "pods" : "nodes,pods")}};
  }
  const auto& namespaces = cluster.dumped_namespaces();
  if (namespaces.empty()) return {};
  std::vector<Gap> gaps;
  if (namespaces.size() == 1) {
    gaps.push_back({"pods", Reason("Gap.OtherNamespaces").with("namespace", *namespaces.begin()),
                    fetch_command("pods")});
  }
  if (!json_member(cluster.settings(), "scheduler").empty()) return gaps;
  const Platform platform = cluster.surroundings().platform;
  if (platform == Platform::OpenShift) {
    gaps.push_back({"configuration", Reason("Gap.OpenShiftProfile"),
                    "oc get scheduler/cluster -o jsonpath='{.spec.profile}'"});
  } else if (platform != Platform::Unknown && platform != Platform::Kind) {
    gaps.push_back(
        {"configuration", Reason("Gap.ManagedConfiguration").with("platform", name_of(platform))});
  } else {
    gaps.push_back({"configuration", Reason("Gap.Configuration"),
                    "kubectl get pods -n kube-system -l component=kube-scheduler -o yaml"});
  }
  return gaps;
}

std::vector<Gap> gaps_of(const LoadedCluster& cluster, const Pod& pod) {
  // What a person wrote is all that there is.
  if (!cluster.is_dumped(pod)) return {};
  const ObjectStore& objects = cluster.objects();
  std::vector<Gap> gaps;
  if (auto gap = unread_gap(objects, pod)) gaps.push_back(std::move(*gap));
  add_storage_gaps(objects, pod, gaps);
  if (has_none<Node>(objects))
    gaps.push_back({"nodes", Reason("Gap.Nodes"), "kubectl get nodes -o yaml", true});
  if (const Symbol group = pod.spec->pod_group; !group.empty() && has_none<PodGroup>(objects)) {
    gaps.push_back({"groups", Reason("Gap.PodGroups").with("group", group_name(group)),
                    fetch_command("podgroups.scheduling.k8s.io"), true});
  }
  const bool lacks_claims = has_none<ResourceClaim>(objects);
  if (!pod.spec->resource_claims.empty() &&
      (lacks_claims || has_none<DeviceClass>(objects) || has_none<ResourceSlice>(objects))) {
    gaps.push_back(
        {"devices", Reason("Gap.Devices"),
         fetch_command("resourceclaims,deviceclasses,resourceslices"),
         lacks_claims || (has_none<DeviceClass>(objects) && has_none<ResourceSlice>(objects))});
  }
  if (cluster.world().scenario().behaviour.device_extended_resources &&
      (has_none<DeviceClass>(objects) || has_none<ResourceSlice>(objects))) {
    if (auto gap = provider_gap(cluster.world(), pod)) gaps.push_back(std::move(*gap));
  }
  if (objects.find(Namespace::kKind, pod.ns.view()) &&
      needs_unseen_namespaces(cluster.world(), pod)) {
    gaps.push_back(
        {"namespaces", Reason("Gap.Namespaces"), "kubectl get namespaces -o yaml", true});
  }
  return gaps;
}

void doubt_fit(const LoadedCluster& cluster, const Pod& pod, std::vector<Gap>& gaps) {
  if (!cluster.is_dumped(pod) || cluster.is_run()) return;
  for (Gap& gap : gaps) gap.decisive |= gap.may_hide_blocker;
  if (decisive_gap(gaps) || !was_found_unschedulable(pod) || !may_lack_pods(cluster)) return;
  gaps.push_back({"pods", Reason("Gap.PodsInTheWay"), fetch_command("pods,namespaces"), true});
}

void add_fix_gaps(const LoadedCluster& cluster, const Pod& pod, const std::vector<Fix>& fixes,
                  std::vector<Gap>& gaps) {
  if (!cluster.is_dumped(pod) || fixes.empty()) return;
  const ObjectStore& objects = cluster.objects();
  const auto lowers_request = [](const Fix& fix) {
    return std::ranges::count(fix.kinds, "lower-request") > 0;
  };
  if (has_none<LimitRange>(objects) && std::ranges::any_of(fixes, lowers_request)) {
    gaps.push_back({"admission", Reason("Gap.LimitRanges"), fetch_command("limitranges")});
  }
  const auto owner = owner_of(pod, objects);
  if (owner && is_built_in(*owner) && owner->kind != kCronJob &&
      !objects.find(owner->kind, object_key(pod.ns, owner->name))) {
    gaps.push_back({"workloads",
                    Reason("Gap.Owner").with("kind", owner->kind).with("owner", owner->name),
                    fetch_command("deployments,replicasets,statefulsets,daemonsets,jobs,rc")});
  }
}

void add_budget_gap(const LoadedCluster& cluster, std::vector<Gap>& gaps) {
  if (cluster.dumped_namespaces().empty() || !has_none<PodDisruptionBudget>(cluster.objects()))
    return;
  gaps.push_back({"budgets", Reason("Gap.Budgets"), fetch_command("pdb")});
}

}  // namespace schedscope
