#include "manifest/pod_groups.h"

#include "api/policies.h"
#include "manifest/metadata.h"
#include "manifest/names.h"
#include "manifest/objects.h"

namespace schedscope {
namespace {

// What a PodGroup's spec and a Workload's template share.
constexpr std::string_view kGroupFields =
    "schedulingPolicy schedulingConstraints disruptionMode priorityClassName priority "
    "resourceClaims";

bool is_beta_version(const Object& object) { return object.api_version != kAlphaGroupVersion; }

// Whether it is the second of the two.
bool is_second_choice(const Field& choice, const char* first, const char* second) {
  choice.only(cat(first, ' ', second));
  if (static_cast<bool>(choice[first]) == static_cast<bool>(choice[second])) {
    choice.fail(Reason("PodGroup.NotOneChoice").with("first", first).with("second", second));
  }
  choice[first].only("");
  return static_cast<bool>(choice[second]);
}

void decode_group_fields(const Field& spec, bool is_beta, PodGroup& group) {
  const Field policy = spec["schedulingPolicy"].required();
  if (is_second_choice(policy, "basic", "gang")) {
    group.min_count = policy["gang"].only("minCount")["minCount"].required().int32(0, 1);
  }

  const Field constraints = spec["schedulingConstraints"].only("topology");
  group.has_constraints = static_cast<bool>(constraints);
  for (const Field& item : constraints["topology"].items()) {
    if (!group.topology_key.empty()) item.fail("PodGroup.SeveralTopologies");
    group.topology_key = decode_key(item.only("key")["key"]);
  }

  const Field mode = spec["disruptionMode"];
  group.is_evicted_whole = is_beta ? mode && is_second_choice(mode, "single", "all")
                                   : mode.choice({"Pod", "PodGroup"}) == 1;
  if (const Field name = spec["priorityClassName"]; !name.text().empty()) {
    check_dns_subdomain(name.text(), name);
  }
  group.priority = spec["priority"].int32();
  if (!is_beta && group.priority > kHighestUserPriority) {
    spec["priority"].refuse(Reason("PodGroup.SystemPriority").with("limit", kHighestUserPriority));
  }
}

void check_template_reference(const Field& reference, const char* template_field) {
  reference.only(cat("workloadName ", template_field));
  check_dns_subdomain(reference["workloadName"].required().text(), reference["workloadName"]);
  check_dns_label(reference[template_field].required().text(), reference[template_field]);
}

// An object from a cluster is kept, and the diagnosis learns that a part of it was not read.
void refuse_unless_dumped(const Field& field, const Reason& why) {
  if (!field.document().from_cluster) field.fail(why);
  field.warn(why, Remark::Kind::NotUnderstood);
}

}  // namespace

void decode(const Field& root, PodGroup& group) {
  const Field spec = root.only(kUsualFields)["spec"].required();
  const bool is_beta = is_beta_version(group);
  spec.only(cat(kGroupFields, is_beta ? " workloadRef" : " podGroupTemplateRef"));
  decode_group_fields(spec, is_beta, group);
  if (const Field reference = spec["workloadRef"]; reference && is_beta) {
    check_template_reference(reference, "templateName");
  }
  if (const Field reference = spec["podGroupTemplateRef"]; reference && !is_beta) {
    check_template_reference(reference.only("workload")["workload"].required(),
                             "podGroupTemplateName");
  }
  group.conditions =
      decode_conditions(root["status"].only("conditions resourceClaimStatuses")["conditions"]);
}

void decode(const Field& root, GroupWorkload& workload) {
  constexpr std::size_t kMostTemplates = 8;
  const Field spec = root.only("apiVersion kind metadata spec")["spec"].required();
  if (const Field tree = spec["compositePodGroupTemplates"]) {
    refuse_unless_dumped(tree, Reason("PodGroup.CompositeNotModelled"));
    return;
  }
  spec.only("controllerRef podGroupTemplates");
  if (const Field owner = spec["controllerRef"].only("apiGroup kind name")) {
    for (const char* key : {"kind", "name"}) owner[key].required().text();
  }
  const std::vector<Field> templates = spec["podGroupTemplates"].items();
  if (templates.empty() || templates.size() > kMostTemplates) {
    spec["podGroupTemplates"].fail(Reason("PodGroup.TemplateCount").with("limit", kMostTemplates));
  }
  for (const Field& item : templates) {
    const Field name = item.only(cat("name ", kGroupFields))["name"].required();
    check_dns_label(name.text(), name);
    if (std::ranges::count(workload.template_names, name.symbol()) > 0) {
      name.fail("PodGroup.RepeatedTemplate");
    }
    workload.template_names.push_back(name.symbol());
    PodGroup only_checked;
    decode_group_fields(item, is_beta_version(workload), only_checked);
  }
}

Symbol decode_scheduling_group(const Field& spec, Symbol ns) {
  const Field earlier_form = spec["workloadRef"];
  const Field group = spec["schedulingGroup"];
  if (!group && !earlier_form) return {};
  require_full_engine();
  const Behaviour& behaviour = spec.behaviour();
  if (!behaviour.pod_groups && spec.document().is_copy) return {};  // Its template was warned of.
  if (earlier_form && !spec.document().is_copy) {
    refuse_unless_dumped(earlier_form, Reason("PodGroup.EarlierPodField"));
  }
  if (!group) return {};
  if (!behaviour.pod_groups) {
    const Reason remedy = how_to_turn_on_gangs(behaviour);
    if (behaviour.knows_pod_groups) {
      group.warn(Reason("PodGroup.PodFieldDropped").with("remedy", remedy));
    } else {
      refuse_unless_dumped(group, Reason("PodGroup.PodFieldUnknown").with("remedy", remedy));
    }
    return {};
  }
  const Field name = group.only("podGroupName")["podGroupName"].required();
  check_dns_subdomain(name.text(), name);
  return Symbol(object_key(ns, name.text()));
}

Reason how_to_turn_on_gangs(const Behaviour& behaviour) {
  if (!behaviour.knows_pod_groups) return Reason("PodGroup.UseLaterRelease");
  return behaviour.pod_groups_are_beta ? Reason("PodGroup.TurnOnOneGate")
                                       : Reason("PodGroup.TurnOnTwoGates");
}

}  // namespace schedscope
