#include "apiserver/workload_rules.h"

#include <nlohmann/json.hpp>

namespace schedscope {
namespace {

// A StatefulSet's pods also have a volume for each of its `claim_templates`.
void check_mounts(const Field& spec, const std::vector<Field>& claim_templates = {}) {
  const auto check = [&](const Field& name, bool needs_claim) {
    for (const Field& claim : claim_templates) {
      if (claim["metadata"]["name"].text() == name.text()) return;
    }
    for (const Field& volume : spec["volumes"].items()) {
      if (volume["name"].text() != name.text()) continue;
      if (!needs_claim || volume["persistentVolumeClaim"] || volume["ephemeral"]) return;
      name.fail("Container.DeviceIsNoClaim");
    }
    name.fail("Container.NoSuchVolume");
  };
  for (const char* list : {"initContainers", "containers"}) {
    for (const Field& container : spec[list].items()) {
      for (const Field& mount : container["volumeMounts"].items()) check(mount["name"], false);
      for (const Field& device : container["volumeDevices"].items()) check(device["name"], true);
    }
  }
}

}  // namespace

void check_pod(const Field& root) {
  const Field spec = root["spec"];
  check_mounts(spec);
  for (const Field& container : spec["containers"].items()) {
    const std::string_view image = container["image"].text();
    if (image.starts_with(' ') || image.ends_with(' '))
      container["image"].fail("Container.SpaceAroundImage");
  }
  if (root["metadata"]["annotations"]["kubernetes.io/config.mirror"] && !spec["nodeName"])
    spec["nodeName"].fail("Pod.MirrorWithoutNode");
}

void check_workload(const Field& root) {
  if (root["kind"].text() == "StatefulSet" && !root.behaviour().server_checks_stateful_sets) return;
  check_mounts(root["spec"]["template"]["spec"], root["spec"]["volumeClaimTemplates"].items());
}

void check_job(const Field& root) {
  check_workload(root);
  const Field spec = root["spec"];
  if (const Field manager = spec["managedBy"];
      manager && manager.text().find('/') == std::string_view::npos)
    manager.fail("Job.ManagerWithoutDomain");
  for (const char* key : {"job-name", "batch.kubernetes.io/job-name"}) {
    const Field label = spec["template"]["metadata"]["labels"][key];
    if (label && !spec["manualSelector"].flag() && label.text() != root["metadata"]["name"].text())
      label.fail("Job.NameLabelIsGenerated");
  }
  for (const Field& rule : spec["successPolicy"]["rules"].items())
    rule["succeededCount"].int32(0, 0, spec["completions"].int32());
  for (const Field& rule : spec["podFailurePolicy"]["rules"].items()) {
    for (const Field& code : rule["onExitCodes"]["values"].items()) {
      if (code.json() == 0 && rule["onExitCodes"]["operator"].text() == "In")
        code.fail("Job.ExitCodeZero");
    }
  }
}

void check_job_update(const Json& before, const Field& after) {
  const Field completions = after["spec"]["completions"];
  if (completions && completions.json() != json_at(before, {"spec", "completions"}) &&
      completions.integer() != after["spec"]["parallelism"].integer())
    completions.fail("Job.CompletionsChangeAlone");
}

void default_controller_selector(const AdmissionRequest& request) {
  const Field spec = request.root["spec"];
  const Field labels = spec["template"]["metadata"]["labels"];
  if (labels && spec["selector"].entries().empty()) spec.json()["selector"] = labels.json();
}

}  // namespace schedscope
