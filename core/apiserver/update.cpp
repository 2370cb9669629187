// How a stored object changes: by a patch, or by a whole manifest.

#include <nlohmann/json.hpp>

#include "apiserver/api_server.h"
#include "apiserver/intake.h"
#include "apiserver/stored_objects.h"
#include "apiserver/strategic_merge.h"
#include "manifest/metadata.h"
#include "manifest/render.h"

namespace schedscope {
namespace {

// The API server stores no empty map, so removing a label that is not there is no update.
void drop_empty_metadata(Json& object) {
  Json& metadata = object["metadata"];
  for (const char* key : {"labels", "annotations", "finalizers", "ownerReferences"}) {
    if (metadata.contains(key) && metadata[key].empty()) metadata.erase(key);
  }
}

// The server's own fields in `metadata`, which no update changes.
void keep_identity(const Json& before, Json& after) {
  for (const char* key : {"name", "namespace", "uid", "resourceVersion", "creationTimestamp",
                          "deletionTimestamp", "deletionGracePeriodSeconds", "generateName"}) {
    after["metadata"].erase(key);
    if (before["metadata"].contains(key)) after["metadata"][key] = before["metadata"][key];
  }
}

// What reading it again would warn of.
std::vector<Remark> remarks_on(const Object& stored, const Behaviour& behaviour) {
  Json manifest = render(stored);
  Warnings told_already;
  Document document{manifest, behaviour, told_already, {}, true};
  const Field root(document);
  Object metadata = stored;
  metadata.controller = nullptr;
  decode_metadata(root["metadata"], metadata);
  const bool is_pod = stored.kind == Pod::kKind;
  build_object(root, rules_for(stored.kind), metadata,
               is_pod ? decode_prepared_spec(root["spec"], stored.ns) : nullptr);
  return std::move(document.remarks);
}

}  // namespace

void ApiServer::patch(const Caller& caller, const Object& object, Json merge) {
  about(object.title(), [&] {
    Json manifest = render(object);
    const Json before = manifest;
    if (object.kind == Pod::kKind) merge_containers_by_name(manifest, merge);
    manifest.merge_patch(merge);
    Document document{manifest, behaviour_, caller.warnings};
    for (const char* key : {"apiVersion", "kind"}) refuse_change(before, Field(document), {key});
    for (const char* key :
         {"name", "namespace", "uid", "deletionTimestamp", "deletionGracePeriodSeconds"}) {
      if (!json_at(merge, {"metadata", key}).is_null())
        refuse_change(before, Field(document), {"metadata", key});
    }
    update(caller, object, std::move(manifest), false);
  });
}

void ApiServer::update(const Caller& caller, const Object& old, Json manifest, bool whole) {
  const KindRules rules = rules_for(old.kind);
  Json before = render(old);
  Document document{manifest, behaviour_, caller.warnings, old.title(), !old.given_uid.empty()};
  document.is_copy = caller.actor != kUserActor;
  const Field root(document);
  const bool admits = whole && !root["metadata"]["uid"] && !document.from_cluster;
  const Former former{&before, document.from_cluster, document.from_cluster && whole};
  keep_identity(before, manifest);
  if (whole && !root["status"] && before.contains("status")) manifest["status"] = before["status"];
  if (whole && rules.carry_over) rules.carry_over(before, root);

  Object metadata;
  metadata.kind = old.kind;
  metadata.api_version = old.api_version;
  metadata.ns = old.ns;
  metadata.key = old.key;
  metadata.uid = old.uid;
  metadata.stored_at = old.stored_at;
  decode_metadata(root["metadata"], metadata);
  metadata.given_uid = old.given_uid;
  metadata.grace_is_over = old.grace_is_over;
  metadata.deletion_grace_seconds = old.deletion_grace_seconds;
  default_and_admit(chain_, rules, {root, metadata, objects_, admits, &old});
  if (!document.is_copy) {
    set_kind_defaults(rules.kind, root, former);
    check_metadata(root, former);
    validate(rules, root, former);
  }
  if (rules.check_update) rules.check_update(before, root);
  drop_empty_metadata(before);
  drop_empty_metadata(manifest);
  if (manifest == before) return;

  const bool only_status = [&] {
    Json rest = manifest;
    rest.erase("status");
    before.erase("status");
    return rest == before;
  }();
  metadata.edits = old.edits + (only_status ? 0 : 1);
  std::shared_ptr<const PodSpec> spec;
  if (const Pod* pod = as<Pod>(&old)) {
    const bool same_spec = manifest["spec"] == before["spec"];
    spec = same_spec ? pod->spec : decode_prepared_spec(root["spec"], old.ns);
  }
  const std::shared_ptr<Object> object = build_object(root, rules, std::move(metadata), spec);
  if (!document.is_copy && std::ranges::any_of(document.remarks, &Remark::is_fault))
    refuse_new_faults(document.remarks, remarks_on(old, behaviour_));
  if (spec) static_cast<Pod&>(*object).node_name = as<Pod>(&old)->node_name;
  admit_finally(chain_, {*object, &old, namespace_of(old), objects_, behaviour_});
  if (object->grace_is_over && !object->has_finalizers) {
    erase(caller, old);
    return;
  }
  record_change(caller, "updated", *object);
  store(objects_.find(old.kind, old.key), object);
}

}  // namespace schedscope
