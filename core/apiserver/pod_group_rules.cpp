#include "apiserver/pod_group_rules.h"

#include <nlohmann/json.hpp>

#include "manifest/pod_groups.h"

namespace schedscope {
namespace {

// The API server drops the fields of a gate that is off, and says nothing.
void drop_gated_fields(const Field& spec) {
  const Behaviour& behaviour = spec.behaviour();
  const auto drop = [&](const char* key, const Reason& why) {
    // An object from a cluster that has no gates here has had its warning.
    spec.drop(key, behaviour.pod_groups ? why : Reason());
  };
  const auto needs = [](const char* gate) {
    return Reason("PodGroup.FieldDropped").with("gate", gate);
  };
  if (!behaviour.group_placements) {
    drop("schedulingConstraints", needs("TopologyAwareWorkloadScheduling"));
  }
  if (!behaviour.workload_aware_preemption) {
    for (const char* key : {"disruptionMode", "priorityClassName", "priority"}) {
      drop(key, needs("WorkloadAwarePreemption"));
    }
  }
  drop("resourceClaims", Reason("PodGroup.ClaimsNotModelled"));
  if (!behaviour.pod_groups_are_beta) return;
  drop("preemptionPolicy", Reason("PodGroup.OwnPolicyNotModelled"));
  drop("parentCompositePodGroupName", Reason("PodGroup.ParentNotModelled"));
}

}  // namespace

std::string_view served_group_versions(const Behaviour& behaviour) {
  if (!behaviour.pod_groups) return {};
  return behaviour.pod_groups_are_beta ? kBetaGroupVersions : kAlphaGroupVersion;
}

bool check_group_is_served(const Field& root) {
  require_full_engine();
  const Field version = root["apiVersion"];
  const std::string_view served = served_group_versions(root.behaviour());
  if (has_word(served, version.text())) return true;

  Reason why;
  if (version.text() == "scheduling.k8s.io/v1alpha1") {
    why = Reason("PodGroup.EarlierApi");
  } else if (served.empty()) {
    why = Reason("PodGroup.NotServed")
              .with("kind", root["kind"].text())
              .with("remedy", how_to_turn_on_gangs(root.behaviour()));
  } else {
    why = (root.behaviour().pod_groups_are_beta ? Reason("PodGroup.UseBetaVersion")
                                                : Reason("PodGroup.UseAlphaVersion"))
              .with("version", version.text());
  }
  if (!root.document().from_cluster) version.fail(why);
  version.warn(why);
  return version.text() == kAlphaGroupVersion || has_word(kBetaGroupVersions, version.text());
}

void set_pod_group_defaults(const AdmissionRequest& request) {
  require_full_engine();
  const Field spec = request.root["spec"];
  drop_gated_fields(spec);
  if (!spec || spec["disruptionMode"] || !spec.behaviour().workload_aware_preemption) return;
  const bool is_alpha = request.metadata.api_version == kAlphaGroupVersion;
  spec.json()["disruptionMode"] = parse_json(is_alpha ? R"("Pod")" : R"({"single":{}})");
}

void set_workload_defaults(const AdmissionRequest& request) {
  require_full_engine();
  std::ranges::for_each(request.root["spec"]["podGroupTemplates"].items(), drop_gated_fields);
}

}  // namespace schedscope
