// How a manifest gets in. Nothing is stored until nothing can refuse it any more.

#include <nlohmann/json.hpp>

#include "admission/plugins.h"
#include "api/policies.h"
#include "apiserver/api_server.h"
#include "apiserver/intake.h"
#include "apiserver/stored_objects.h"
#include "apiserver/workload_rules.h"
#include "manifest/damaged_value.h"
#include "manifest/metadata.h"
#include "manifest/names.h"

namespace schedscope {
namespace {

const Symbol kDefaultNamespace{"default"};

// The object's kind, namespace and name.
Object identify(const Field& root, const KindRules& rules, const ObjectStore& objects, Rng& names) {
  const Field metadata = root["metadata"].required();
  Object object;
  object.kind = rules.kind;
  object.api_version = root["apiVersion"].symbol();
  if (rules.scope != KindRules::Scope::Cluster) object.ns = metadata["namespace"].symbol();
  if (!object.ns.empty()) check_dns_label(object.ns.view(), metadata["namespace"]);
  if (object.ns.empty() && rules.scope == KindRules::Scope::Namespaced)
    object.ns = kDefaultNamespace;

  const std::string_view prefix = metadata["generateName"].text().substr(0, 58);
  if (metadata["name"].text().empty() && !prefix.empty()) {
    while (object.key.empty() || objects.find(object.kind, object.key)) {
      object.key = object_key(object.ns, cat(prefix, name_suffix(names.next())));
    }
  } else {
    object.key = object_key(object.ns, metadata["name"].required().text());
  }
  // Other kinds have rules of their own: a ClusterRole's name may hold colons.
  if (rules.scope != KindRules::Scope::AsWritten && rules.kind != PodDisruptionBudget::kKind)
    check_dns_subdomain(object.name(), metadata["name"]);
  return object;
}

}  // namespace

ObjectRef ApiServer::apply(const Caller& caller, std::string_view manifest, bool is_loading) {
  Salvage salvage;
  while (true) {
    try {
      return try_to_apply(caller, manifest, is_loading, salvage);
    } catch (const DamagedValue&) {
      throw;
    } catch (const InputError& refusal) {
      if (!salvage.leave_out_cause(refusal, manifest)) throw;
    }
  }
}

ObjectRef ApiServer::try_to_apply(const Caller& caller, std::string_view manifest, bool is_loading,
                                  Salvage& salvage) {
  // A pod's spec stays as text for now: for a replica it will never need parsing.
  Json json = Json::object();
  std::string_view spec;
  for (const JsonMember& member : json_members(manifest)) {
    if (member.key == "spec") {
      spec = member.value;
    } else {
      json[std::string(member.key)] = parse_json(member.value);
    }
  }
  Document document{json, behaviour_, caller.warnings};
  const Field root(document);
  const std::string_view uid = root["metadata"]["uid"].text();
  document.from_cluster = !uid.empty();
  document.is_copy = caller.actor != kUserActor;
  const KindRules rules = salvage.is_unreadable ? rules_for_foreign(root) : rules_for(root);
  // A user's refused manifest uses up no generated name. A controller's does, and saved scenarios
  // name the pods that come after it.
  Rng names_if_accepted = names_;
  Rng& names = document.is_copy ? names_ : names_if_accepted;
  Object metadata = about(rules.kind.str(), [&] { return identify(root, rules, objects_, names); });
  document.subject = metadata.title();

  return about(document.subject, [&] {
    ObjectRef old = objects_.find(rules.kind, metadata.key);
    const bool is_update =
        old && (uid.empty() || (!is_loading && (old->given_uid.empty() || old->given_uid == uid)));
    salvage.is_allowed = document.from_cluster && !is_update;
    if (!spec.empty() && (is_update || rules.kind != Pod::kKind)) json["spec"] = parse_json(spec);
    if (is_update) {
      update(caller, *old, std::move(json), true);
      return old;
    }
    const std::shared_ptr<Object> object = prepare_new(root, rules, std::move(metadata), spec);
    const Object* its_namespace = namespace_of(*object);
    admit_finally(chain_, {*object, nullptr, its_namespace, objects_, behaviour_});

    if (!its_namespace && !object->ns.empty()) create_namespace_for(caller, *object);
    if (old && !is_loading) erase(caller, *std::exchange(old, nullptr));
    store_new(caller, object, old);
    names_ = names;
    if (document.from_cluster) salvage.report(*object, document, objects_);
    return ObjectRef(object);
  });
}

std::shared_ptr<Object> ApiServer::prepare_new(const Field& root, const KindRules& rules,
                                               Object metadata,
                                               std::string_view unparsed_spec) const {
  decode_metadata(root["metadata"], metadata);
  const bool is_checked =
      is_written_by_hand(root.document()) && (rules.decode || rules.kind == Pod::kKind);
  if (is_checked) {
    check_metadata(root);
    if (rules.check) warn_of_pod_marks(root);
  }
  const AdmissionRequest request{root, metadata, objects_, !root.document().from_cluster};
  if (rules.kind != Pod::kKind) {
    default_and_admit(chain_, rules, request);
    set_kind_defaults(rules.kind, root);
    if (is_checked) validate(rules, root);
    return build_object(root, rules, std::move(metadata), nullptr);
  }
  const auto spec = spec_cache_->admit(chain_, rules, request, unparsed_spec);
  if (is_checked) check_pod_with_metadata(root["metadata"], *spec);
  std::shared_ptr<Object> pod = build_object(root, rules, std::move(metadata), spec);
  if (request.admits) topology_labels_.copy_to(static_cast<Pod&>(*pod));
  if (!spec->gates.empty() && request.admits) {
    set_condition(static_cast<Pod&>(*pod).conditions,
                  {kPodScheduled, kFalse, Symbol("SchedulingGated"),
                   "Scheduling is blocked due to non-empty scheduling gates"});
  }
  return pod;
}

// A real cluster would refuse the object instead.
void ApiServer::create_namespace_for(const Caller& caller, const Object& member) {
  Trace untraced;
  const Json manifest{
      {"apiVersion", "v1"}, {"kind", "Namespace"}, {"metadata", {{"name", member.ns.view()}}}};
  apply({caller.now, untraced, caller.warnings}, manifest.dump());
  // To admission it is the same as none, so the next replica may still share this one's spec.
  if (member.kind == Pod::kKind) spec_cache_->ignore_changes(chain_, objects_);
}

void ApiServer::store_new(const Caller& caller, const std::shared_ptr<Object>& object,
                          const ObjectRef& outdated) {
  // Replicas come in a row, and their names are not in their source.
  if (const ObjectRef& twin = *last_created_; twin && *twin->source == *object->source) {
    object->source = twin->source;
    object->controller = twin->controller;
  }
  *last_created_ = object;
  object->uid = outdated ? outdated->uid : ++last_uid_;
  object->stored_at = caller.now;
  const Pod* pod = as<Pod>(object.get());
  const UnixSeconds latest_mentioned =
      std::max(object->created, pod ? pod->start_time.value_or(0) : object->created);
  epoch_ = std::max(epoch_, latest_mentioned + 1 - caller.now / kSecond);
  if (object->created == 0) object->created = wall_clock(caller.now);
  record_change(caller, "created", *object);
  store(outdated, object);
}

}  // namespace schedscope
