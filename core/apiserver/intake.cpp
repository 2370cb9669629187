#include "apiserver/intake.h"

#include <nlohmann/json.hpp>

#include "api/policies.h"
#include "manifest/metadata.h"
#include "manifest/objects.h"
#include "manifest/pod_spec.h"
#include "manifest/pod_template.h"

namespace schedscope {

void default_and_admit(AdmissionChain chain, const KindRules& rules,
                       const AdmissionRequest& request, std::string_view skipped) {
  if (rules.set_defaults) rules.set_defaults(request);
  for (const AdmissionPlugin& plugin : chain) {
    if (plugin.admit && plugin.name != skipped) plugin.admit(request);
  }
  if (rules.prepare_for_create && request.admits) rules.prepare_for_create(request);
}

void validate(const KindRules& rules, const Field& root, const Former& former) {
  check_fields(rules.kind, root, former);
  if (rules.check && !former.is_dumped) rules.check(root);
}

std::shared_ptr<PodSpec> decode_prepared_spec(const Field& spec, Symbol ns) {
  auto decoded = std::make_shared<PodSpec>(decode_pod_spec(spec, ns));
  decoded->source = json_text(spec.json());
  return decoded;
}

std::shared_ptr<Object> build_object(const Field& root, const KindRules& rules, Object metadata,
                                     std::shared_ptr<const PodSpec> spec) {
  Json& json = root.json();
  std::shared_ptr<Object> object;
  if (spec) {
    auto pod = std::make_shared<Pod>();
    static_cast<Object&>(*pod) = std::move(metadata);
    pod->node_name = spec->initial_node;
    pod->script = decode_pod_script(root["metadata"]);
    pod->spec = std::move(spec);
    decode_pod_status(root.only(kUsualFields)["status"], *pod);
    dismantle(json["spec"]);
    json.erase("spec");
    object = std::move(pod);
  } else {
    // Only a namespace gains a label by defaulting.
    if (rules.kind == Namespace::kKind) metadata.labels = decode_labels(root["metadata"]["labels"]);
    object = rules.decode ? rules.decode(root, metadata) : std::make_shared<Object>(metadata);
  }
  json["metadata"].erase("managedFields");
  if (!rules.keeps_content) {
    json["metadata"].erase("annotations");
    object->annotations.clear();
    json = {
        {"apiVersion", json["apiVersion"]}, {"kind", json["kind"]}, {"metadata", json["metadata"]}};
  }
  object->source = std::make_shared<const std::string>(json_text(json));
  dismantle(json);
  return object;
}

void admit_finally(AdmissionChain chain, const FinalRequest& request) {
  for (const AdmissionPlugin& plugin : chain) {
    if (plugin.validate) plugin.validate(request);
  }
}

}  // namespace schedscope
