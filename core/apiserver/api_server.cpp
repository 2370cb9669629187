#include "apiserver/api_server.h"

#include <nlohmann/json.hpp>

#include "api/policies.h"
#include "apiserver/field_rules.h"
#include "apiserver/outside_admission.h"
#include "apiserver/pod_admission.h"
#include "apiserver/stored_objects.h"
#include "apiserver/strategic_merge.h"
#include "manifest/damaged_value.h"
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

// What a controller makes, it copies from an object that has been checked.
bool is_written_by_hand(const Document& document) {
  return !document.from_cluster && !document.is_copy;
}

void validate(const KindRules& rules, const Field& root, const Former& former = {}) {
  check_fields(rules.kind, root, former);
  if (rules.check && !former.is_dumped) rules.check(root);
}

// The marks of a deletion. A second one can only bring the deadline forward.
struct Deletion {
  UnixSeconds deadline;
  std::int64_t grace_seconds;
};

std::optional<Deletion> deletion_of(const Object& object, std::int64_t grace, bool grace_is_given,
                                    UnixSeconds now) {
  if (!object.is_terminating() || (grace == 0 && !object.grace_is_over))
    return Deletion{now + grace, grace};
  if (!grace_is_given || grace >= object.deletion_grace_seconds) return std::nullopt;
  // The shorter period counts from the first deletion.
  const UnixSeconds deadline = *object.deletion_deadline - object.deletion_grace_seconds + grace;
  return deadline < now ? Deletion{now, 1} : Deletion{deadline, grace};
}

}  // namespace

ObjectRef ApiServer::apply(const Caller& caller, std::string_view manifest, bool is_loading) {
  constexpr std::size_t kMostLeftOut = 100;
  Arrival arrival{is_loading};
  std::string rest;
  while (true) {
    try {
      return try_to_apply(caller, manifest, arrival);
    } catch (const DamagedValue&) {
      throw;
    } catch (const InputError& refusal) {
      if (!std::exchange(arrival.is_stored_elsewhere, false) || arrival.is_unreadable) throw;
      Json json = parse_json(manifest);
      FieldPath place = leave_out(json, refusal.path());
      arrival.is_unreadable = place.empty() || arrival.left_out.size() == kMostLeftOut;
      // Between the object's title and the remedy, which is not for a dump.
      const std::string_view message = refusal.what();
      const std::string_view cause = split(message.substr(message.find(": ") + 2), ";").front();
      if (arrival.is_unreadable) {
        arrival.left_out.clear();
        place.clear();
      }
      const std::string culprit = place == refusal.path() ? "it" : path_text(refusal.path());
      arrival.left_out.push_back({Remark::Kind::NotUnderstood, std::move(place),
                                  Reason::verbatim(cat("this is left out, since ", culprit,
                                                       " is not understood (", cause, ')'))});
      manifest = rest = json_text(json);
    }
  }
}

ObjectRef ApiServer::try_to_apply(const Caller& caller, std::string_view manifest,
                                  Arrival& arrival) {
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
  const KindRules rules = arrival.is_unreadable ? rules_for_foreign(root) : rules_for(root);
  Object metadata = about(rules.kind.str(), [&] { return identify(root, rules); });
  document.subject = metadata.title();

  return about(document.subject, [&] {
    ObjectRef old = objects_.find(rules.kind, metadata.key);
    const bool is_update =
        old &&
        (uid.empty() || (!arrival.is_loading && (old->given_uid.empty() || old->given_uid == uid)));
    arrival.is_stored_elsewhere = document.from_cluster && !is_update;
    if (!spec.empty() && (is_update || rules.kind != Pod::kKind)) json["spec"] = parse_json(spec);
    if (is_update) {
      update(caller, *old, std::move(json), true);
      return old;
    }
    if (old && !arrival.is_loading) erase(caller, *std::exchange(old, nullptr));
    ObjectRef object = create(caller, root, rules, std::move(metadata), spec, old);
    if (!document.from_cluster) return object;
    for (const Remark& remark : arrival.left_out)
      caller.warnings.add(document.subject, remark.warning());
    note_unread(*object, arrival.left_out, objects_);
    note_unread(*object, document.remarks, objects_);
    return object;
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
  if (rules.scope != KindRules::Scope::AsWritten && rules.kind != PodDisruptionBudget::kKind)
    check_dns_subdomain(object.name(), metadata["name"]);
  return object;
}

ObjectRef ApiServer::create(const Caller& caller, const Field& root, const KindRules& rules,
                            Object metadata, std::string_view unparsed_spec,
                            const ObjectRef& outdated) {
  decode_metadata(root["metadata"], metadata);
  const bool is_checked =
      is_written_by_hand(root.document()) && (rules.decode || rules.kind == Pod::kKind);
  if (is_checked) {
    check_metadata(root);
    if (rules.check) warn_of_pod_marks(root);
  }
  ensure_namespace(caller, metadata.ns, root);
  const Review review{root, metadata, objects_, !root.document().from_cluster};
  std::shared_ptr<const PodSpec> spec;
  if (rules.kind == Pod::kKind) {
    spec = admit_spec(review, rules, unparsed_spec);
  } else {
    if (rules.prepare) rules.prepare(review);
    set_kind_defaults(rules.kind, root);
    if (is_checked) validate(rules, root);
  }
  const std::shared_ptr<Object> object = build_object(root, rules, std::move(metadata), spec);

  // Replicas come in a row, and their names are not in their source.
  if (const ObjectRef& twin = *last_created_; twin && *twin->source == *object->source) {
    object->source = twin->source;
    object->controller = twin->controller;
  }
  *last_created_ = object;
  object->uid = outdated ? outdated->uid : ++last_uid_;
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
  store(outdated, object);
  return object;
}

std::shared_ptr<const PodSpec> ApiServer::admit_spec(const Review& review, const KindRules& rules,
                                                     std::string_view spec_json) {
  constexpr std::size_t kMostSpecs = 1024;
  const std::array versions{
      objects_.version_of(PriorityClass::kKind), objects_.version_of(RuntimeClass::kKind),
      objects_.version_of(LimitRange::kKind), objects_.version_of(Namespace::kKind)};
  if (spec_cache_->admission_versions != versions || spec_cache_->specs.size() > kMostSpecs) {
    *spec_cache_ = {versions};
  }
  Document& document = review.root.document();
  const char origin = document.from_cluster ? '-' : document.is_copy ? '=' : '+';
  std::string key = cat(review.metadata.ns, origin, spec_json);
  if (reads_own_labels(spec_json)) {
    for (const auto& [label, value] : review.metadata.labels) key += cat(',', label, '=', value);
  }
  AdmittedSpec& cached = spec_cache_->specs[std::move(key)];
  if (cached.spec) {
    for (const Remark& remark : cached.remarks) {
      document.warnings.add(document.subject, remark.warning());
      document.remarks.push_back(remark);
    }
    return cached.spec;
  }
  if (!spec_json.empty()) review.root.json()["spec"] = parse_json(spec_json);
  const auto earlier_remarks = std::ssize(document.remarks);
  if (is_written_by_hand(document)) validate(rules, review.root);
  cached.spec = admit_pod_spec(review);
  cached.remarks.assign(document.remarks.begin() + earlier_remarks, document.remarks.end());
  if (review.admits || cached.spec->initial_node.empty())
    warn_of_namespace_marks(review.metadata.ns, objects_, document.warnings);
  return cached.spec;
}

std::vector<Remark> ApiServer::remarks_on(const Object& stored) const {
  Json manifest = render(stored);
  Warnings told_already;
  Document document{manifest, behaviour_, told_already, {}, true};
  const Field root(document);
  Object metadata = stored;
  metadata.controller = nullptr;
  decode_metadata(root["metadata"], metadata);
  const bool is_pod = stored.kind == Pod::kKind;
  build_object(root, rules_for(stored.kind), metadata,
               is_pod ? decode_prepared_spec(root["spec"], stored.ns) : nullptr);
  return std::move(document.remarks);
}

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
  decode_metadata(root["metadata"], metadata);
  metadata.given_uid = old.given_uid;
  metadata.grace_is_over = old.grace_is_over;
  metadata.deletion_grace_seconds = old.deletion_grace_seconds;
  if (rules.prepare) rules.prepare({root, metadata, objects_, admits, &old});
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
    refuse_new_faults(document.remarks, remarks_on(old));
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
  const auto deletion = deletion_of(*old, grace, grace_seconds.has_value(), wall_clock(caller.now));
  if ((is_running || lingers) && deletion) {
    std::shared_ptr<Object> marked;
    if (pod) {
      marked = std::make_shared<Pod>(*pod);
    } else {
      Json manifest = render(*old);
      Document document{manifest, behaviour_, caller.warnings, old->title(), true};
      marked = build_object(Field(document), rules_for(old->kind), *old, nullptr);
    }
    marked->deletion_deadline = deletion->deadline;
    marked->deletion_grace_seconds = std::min<std::int64_t>(deletion->grace_seconds, INT32_MAX);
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

void ApiServer::ensure_namespace(const Caller& caller, Symbol ns, const Field& member) {
  if (ns.empty()) return;
  if (const ObjectRef space = objects_.find(Namespace::kKind, ns.view())) {
    if (!space->is_terminating() || member.document().from_cluster) return;
    throw InputError(
        cat("namespace ", ns, " is being deleted, so nothing can be created in it; use another"),
        {"metadata"});
  }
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
