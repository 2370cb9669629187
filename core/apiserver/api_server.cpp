#include "apiserver/api_server.h"

#include <nlohmann/json.hpp>

#include "apiserver/pod_admission.h"
#include "apiserver/pod_update.h"
#include "manifest/metadata.h"
#include "manifest/names.h"
#include "manifest/objects.h"
#include "manifest/pod_spec.h"
#include "manifest/pod_template.h"
#include "manifest/render.h"

namespace schedscope {
namespace {

const Symbol kDefaultNamespace{"default"};

template <class Work>
decltype(auto) about(const std::string& subject, const Work& work) {
  try {
    return work();
  } catch (InputError& error) {
    error.set_subject(subject);
    throw;
  }
}

void record_change(const Caller& caller, std::string_view verb, const Object& object) {
  if (!caller.trace.enabled()) return;
  caller.trace.add(ObjectRecord{
      verb, {object.kind, object.ns, std::string(object.name())}, caller.actor, caller.why});
}

// Uses up the JSON under `root`. `spec` is for a pod.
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
    metadata.labels = decode_labels(root["metadata"]["labels"]);  // Defaulting may have added some.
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

}  // namespace

ObjectRef ApiServer::apply(const Caller& caller, std::string_view manifest) {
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
  const KindRules rules = rules_for(root);
  document.from_cluster = !root["metadata"]["uid"].text().empty();
  Object metadata = about(rules.kind.str(), [&] { return identify(root, rules); });
  document.subject = metadata.title();

  return about(document.subject, [&] {
    ObjectRef old = objects_.find(rules.kind, metadata.key);
    if (!spec.empty() && (old || rules.kind != Pod::kKind)) json["spec"] = parse_json(spec);
    if (!old) return create(caller, root, rules, std::move(metadata), spec);
    update(caller, *old, std::move(json), true);
    return old;
  });
}

Object ApiServer::identify(const Field& root, const KindRules& rules) {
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
    while (object.key.empty() || objects_.find(object.kind, object.key)) {
      object.key = object_key(object.ns, cat(prefix, name_suffix(names_.next())));
    }
  } else {
    object.key = object_key(object.ns, metadata["name"].required().text());
  }
  // Other kinds have rules of their own: a ClusterRole's name may hold colons.
  if (rules.scope != KindRules::Scope::AsWritten)
    check_dns_subdomain(object.name(), metadata["name"]);
  return object;
}

ObjectRef ApiServer::create(const Caller& caller, const Field& root, const KindRules& rules,
                            Object metadata, std::string_view unparsed_spec) {
  decode_metadata(root["metadata"], metadata);
  const Review review{root, metadata, objects_, !root.document().from_cluster};
  std::shared_ptr<const PodSpec> spec;
  if (rules.kind == Pod::kKind) {
    spec = admit_spec(review, unparsed_spec);
  } else if (rules.prepare) {
    rules.prepare(review);
  }
  const std::shared_ptr<Object> object = build_object(root, rules, std::move(metadata), spec);

  ensure_namespace(caller, object->ns);
  // Replicas come in a row, and their names are not in their source.
  if (const ObjectRef& twin = *last_created_; twin && *twin->source == *object->source) {
    object->source = twin->source;
    object->controller = twin->controller;
  }
  *last_created_ = object;
  object->uid = ++last_uid_;
  UnixSeconds latest_mentioned = object->created;
  if (spec) {
    Pod& pod = static_cast<Pod&>(*object);
    latest_mentioned = std::max(latest_mentioned, pod.start_time.value_or(0));
    if (!spec->gates.empty() && review.admits) {
      set_condition(pod.conditions, {kPodScheduled, kFalse, Symbol("SchedulingGated"),
                                     "Scheduling is blocked due to non-empty scheduling gates"});
    }
  }
  epoch_ = std::max(epoch_, latest_mentioned + 1 - caller.now / kSecond);
  if (object->created == 0) object->created = wall_clock(caller.now);
  record_change(caller, "created", *object);
  store(nullptr, object);
  return object;
}

std::shared_ptr<const PodSpec> ApiServer::admit_spec(const Review& review,
                                                     std::string_view spec_json) {
  constexpr std::size_t kMostSpecs = 1024;
  const std::array versions{objects_.version_of(PriorityClass::kKind),
                            objects_.version_of(RuntimeClass::kKind),
                            objects_.version_of(LimitRange::kKind)};
  if (spec_cache_->admission_versions != versions || spec_cache_->specs.size() > kMostSpecs) {
    *spec_cache_ = {versions};
  }
  std::string key = cat(review.metadata.ns, review.admits ? '+' : '-', spec_json);
  if (reads_own_labels(spec_json)) {
    for (const auto& [label, value] : review.metadata.labels) key += cat(',', label, '=', value);
  }
  auto& cached = spec_cache_->specs[std::move(key)];
  if (cached) return cached;
  if (!spec_json.empty()) review.root.json()["spec"] = parse_json(spec_json);
  return cached = admit_pod_spec(review);
}

void ApiServer::patch(const Caller& caller, const Object& object, Json merge) {
  about(object.title(), [&] {
    Json manifest = render(object);
    const Json before = manifest;
    if (object.kind == Pod::kKind) merge_containers_by_name(manifest, merge);
    manifest.merge_patch(merge);
    Document document{manifest, behaviour_, caller.warnings};
    for (const char* key : {"apiVersion", "kind"}) refuse_change(before, Field(document), {key});
    for (const char* key : {"name", "namespace"}) {
      refuse_change(before, Field(document), {"metadata", key});
    }
    update(caller, object, std::move(manifest), false);
  });
}

void ApiServer::update(const Caller& caller, const Object& old, Json manifest, bool whole) {
  const KindRules rules = rules_for(old.kind);
  Json before = render(old);
  Document document{manifest, behaviour_, caller.warnings, old.title(), !old.given_uid.empty()};
  const Field root(document);
  const bool admits = whole && !root["metadata"]["uid"] && !document.from_cluster;
  keep_identity(before, manifest);
  if (whole && !root["status"] && before.contains("status")) manifest["status"] = before["status"];
  if (whole && rules.carry_over) rules.carry_over(before, root);

  Object metadata;
  metadata.kind = old.kind;
  metadata.api_version = old.api_version;
  metadata.ns = old.ns;
  metadata.key = old.key;
  metadata.uid = old.uid;
  decode_metadata(root["metadata"], metadata);
  metadata.given_uid = old.given_uid;
  metadata.grace_is_over = old.grace_is_over;
  if (rules.prepare) rules.prepare({root, metadata, objects_, admits});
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
  if (spec) static_cast<Pod&>(*object).node_name = as<Pod>(&old)->node_name;
  if (object->grace_is_over && !object->has_finalizers) {
    erase(caller, old);
    return;
  }
  record_change(caller, "updated", *object);
  store(objects_.find(old.kind, old.key), object);
}

void ApiServer::remove(const Caller& caller, const Object& object,
                       std::optional<std::int64_t> grace_seconds) {
  const ObjectRef old = objects_.find(object.kind, object.key);
  const Pod* pod = as<Pod>(old.get());
  const bool is_running = pod && pod->is_assigned() && !pod->is_finished();
  const std::int64_t grace =
      is_running ? grace_seconds.value_or(pod->spec->grace_period_seconds) : 0;
  const bool lingers = grace > 0 || old->has_finalizers;
  const UnixSeconds deadline = wall_clock(caller.now) + grace;
  const bool is_news = !old->is_terminating() || (grace == 0 && !old->grace_is_over);
  if ((is_running || lingers) && is_news) {
    std::shared_ptr<Object> marked;
    if (pod) {
      marked = std::make_shared<Pod>(*pod);
    } else {
      Json manifest = render(*old);
      Document document{manifest, behaviour_, caller.warnings, old->title(), true};
      marked = build_object(Field(document), rules_for(old->kind), *old, nullptr);
    }
    marked->deletion_deadline = deadline;
    marked->grace_is_over = grace == 0;
    ++marked->edits;
    if (lingers) record_change(caller, "terminating", *marked);
    store(old, std::move(marked));
  }
  if (!lingers) erase(caller, *old);
}

void ApiServer::erase(const Caller& caller, const Object& object) {
  const ObjectRef old = objects_.find(object.kind, object.key);
  record_change(caller, "deleted", *old);
  objects_.erase(*old);
  changes_.push_back({old, nullptr});
}

ApiResult ApiServer::update_pod(const Pod& pod, const std::function<void(Pod&)>& edit) {
  const PodRef old = objects_.find<Pod>(pod.key);
  if (!old || old->uid != pod.uid) return ApiFailure{cat("pods \"", pod.name(), "\" not found")};
  auto edited = std::make_shared<Pod>(*old);
  edit(*edited);
  const auto state = [](const Pod& p) {
    return std::tie(p.node_name, p.phase, p.nominated_node, p.start_time, p.conditions,
                    p.generated_claims, p.request_with_status);
  };
  if (state(*edited) != state(*old)) store(old, std::move(edited));
  return std::nullopt;
}

void ApiServer::replace_status(std::shared_ptr<Object> object) {
  ObjectRef old = objects_.find(object->kind, object->key);
  store(std::move(old), std::move(object));
}

ApiResult ApiServer::bind(const Pod& pod, Symbol node) {
  std::string conflict;
  ApiResult result = update_pod(pod, [&](Pod& stored) {
    if (stored.is_terminating()) {
      conflict = "is being deleted, cannot be assigned to a host";
    } else if (stored.is_assigned()) {
      conflict = cat("is already assigned to node \"", stored.node_name, '"');
    } else if (!stored.spec->gates.empty()) {
      conflict = "has non-empty .spec.schedulingGates";
    } else {
      stored.node_name = node;
      set_condition(stored.conditions, {kPodScheduled, kTrue});
    }
  });
  if (conflict.empty()) return result;
  return ApiFailure{cat("Operation cannot be fulfilled on pods/binding \"", pod.name(), "\": pod ",
                        pod.name(), ' ', conflict)};
}

void ApiServer::ensure_namespace(const Caller& caller, Symbol ns) {
  if (ns.empty() || objects_.find(Namespace::kKind, ns.view())) return;
  Trace untraced;
  const Json manifest{
      {"apiVersion", "v1"}, {"kind", "Namespace"}, {"metadata", {{"name", ns.view()}}}};
  apply({caller.now, untraced, caller.warnings}, manifest.dump());
}

void ApiServer::store(ObjectRef before, std::shared_ptr<Object> after) {
  after->resource_version = ++last_version_;
  objects_.put(after);
  changes_.push_back({std::move(before), std::move(after)});
}

bool comes_first(std::string_view manifest) {
  const std::string_view kind = json_member(manifest, "kind");
  return kind.size() > 2 && rules_for(Symbol(kind.substr(1, kind.size() - 2))).comes_first;
}

std::string name_suffix(std::uint64_t bits, std::size_t length) {
  // No vowels, so that no word appears by accident.
  constexpr std::string_view kLetters = "bcdfghjklmnpqrstvwxz2456789";
  std::string suffix;
  for (; suffix.size() < length; bits /= kLetters.size())
    suffix += kLetters[bits % kLetters.size()];
  return suffix;
}

}  // namespace schedscope
