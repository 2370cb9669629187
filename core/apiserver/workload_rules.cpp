#include "apiserver/workload_rules.h"

#include <nlohmann/json.hpp>

#include "apiserver/field_rules.h"
#include "apiserver/strategic_merge.h"
#include "base/parts.h"
#include "manifest/pod_spec.h"

namespace schedscope {
namespace {

// A StatefulSet's pods also have a volume for each of its `claim_templates`.
void check_mounts(const Field& container, const Field& spec,
                  const std::vector<Field>& claim_templates) {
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
  for (const Field& mount : container["volumeMounts"].items()) check(mount["name"], false);
  for (const Field& device : container["volumeDevices"].items()) check(device["name"], true);
}

void check_sleep(const Field& seconds, const Field& grace_period) {
  if (!seconds) return;
  const std::int64_t grace = grace_period ? grace_period.integer() : 30;
  if (seconds.int32(0, 0) > grace)
    seconds.fail(Reason("Container.SleepOutlastsGrace").with("seconds", grace));
}

void check_containers(const Field& spec, const std::vector<Field>& claim_templates = {}) {
  for (const Field& container : all_containers(spec)) {
    check_mounts(container, spec, claim_templates);
    for (const char* hook : {"postStart", "preStop"})
      check_sleep(container["lifecycle"][hook]["sleep"]["seconds"],
                  spec["terminationGracePeriodSeconds"]);
  }
}

void check_generated_labels(const Field& job) {
  if (job["spec"]["manualSelector"].flag()) return;
  const Field labels = job["spec"]["template"]["metadata"]["labels"];
  for (const char* key : {"job-name", "batch.kubernetes.io/job-name"}) {
    if (labels[key] && labels[key].text() != job["metadata"]["name"].text())
      labels[key].fail("Job.NameLabelIsGenerated");
  }
  for (const char* key : {"controller-uid", "batch.kubernetes.io/controller-uid"}) {
    if (labels[key]) labels[key].fail("Job.UidLabelIsGenerated");
  }
}

void check_success_rule(const Field& rule, std::int32_t completions) {
  rule["succeededCount"].int32(0, 0, completions);
  const Field indexes = rule["succeededIndexes"];
  if (!indexes) return;
  for (const std::string_view range : split(indexes.text(), ",")) {
    for (const std::string_view index : split(range, "-")) {
      if (parse_integer(index).value_or(completions) >= completions)
        indexes.fail("Job.IndexOutOfRange");
    }
  }
}

void check_exit_codes(const Field& rule, const Field& pod_spec) {
  const Field name = rule["containerName"];
  const auto is_named = [&](const Field& each) { return each["name"].text() == name.text(); };
  if (name && std::ranges::none_of(all_containers(pod_spec), is_named))
    name.fail("Job.NoSuchContainer");
  std::int64_t previous = INT64_MIN;
  for (const Field& code : rule["values"].items()) {
    if (code.integer() == 0 && rule["operator"].text() == "In") code.fail("Job.ExitCodeZero");
    if (code.integer() <= std::exchange(previous, code.integer()))
      code.fail("Job.ExitCodesOutOfOrder");
  }
}

// Its controller has started it, and has not yet stopped all of its pods for a suspension.
bool is_under_way(const Json& status) {
  const Json& suspended = find_item(json_at(status, {"conditions"}), "type", "Suspended");
  return json_at(status, {"active"}) > 0 ||
         (!json_at(status, {"startTime"}).is_null() && json_at(suspended, {"status"}) != "True");
}

}  // namespace

void check_pod(const Field& root) {
  const Field spec = root["spec"];
  check_containers(spec);
  for (const Field& container : spec["containers"].items()) {
    const std::string_view image = container["image"].text();
    if (image.starts_with(' ') || image.ends_with(' '))
      container["image"].fail("Container.SpaceAroundImage");
  }
}

void check_pod_with_metadata(const Field& metadata, const PodSpec& spec) {
  if (spec.initial_node.empty() && metadata["annotations"]["kubernetes.io/config.mirror"])
    throw InputError(Reason("Pod.MirrorWithoutNode"), {"spec", "nodeName"});
  // An ephemeral volume's claim is for that volume alone.
  for (const PodVolume& own : spec.volumes) {
    if (own.source != PodVolume::Source::Ephemeral) continue;
    for (const PodVolume& other : spec.volumes) {
      if (other.claim_name != own.claim_name_in(metadata["name"].text())) continue;
      throw InputError(Reason("Pod.ClaimOfEphemeralVolume").with("volume", own.name),
                       {"spec", "volumes", other.position, "persistentVolumeClaim", "claimName"});
    }
  }
}

void check_workload(const Field& root) {
  if (root["kind"].text() == "StatefulSet" && !root.behaviour().server_checks_stateful_sets) return;
  check_containers(root["spec"]["template"]["spec"], root["spec"]["volumeClaimTemplates"].items());
}

void check_job(const Field& root) {
  require_full_engine();
  check_workload(root);
  const Field spec = root["spec"];
  if (const Field manager = spec["managedBy"];
      manager && manager.text().find('/') == std::string_view::npos)
    manager.fail("Job.ManagerWithoutDomain");
  check_generated_labels(root);
  for (const Field& rule : spec["successPolicy"]["rules"].items())
    check_success_rule(rule, spec["completions"].int32());
  for (const Field& rule : spec["podFailurePolicy"]["rules"].items())
    check_exit_codes(rule["onExitCodes"], spec["template"]["spec"]);
}

void check_job_update(const Json& before, const Field& after) {
  require_full_engine();
  // The rule table refuses the change for a Job that is not suspended.
  if (json_at(before, {"spec", "suspend"}) == true && is_under_way(json_at(before, {"status"})))
    refuse_change(before, after, {"spec", "template"});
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
