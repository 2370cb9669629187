// Storing, and the changes of status that need no manifest. `create.cpp`, `update.cpp` and
// `deletion.cpp` have the rest.

#include "apiserver/api_server.h"

#include "admission/quota_usage.h"
#include "api/policies.h"

namespace schedscope {

ApiResult ApiServer::update_pod(const Pod& pod, const std::function<void(Pod&)>& edit) {
  const PodRef old = objects_.find<Pod>(pod.key);
  if (!old || old->uid != pod.uid) return ApiFailure{cat("pods \"", pod.name(), "\" not found")};
  auto edited = std::make_shared<Pod>(*old);
  edit(*edited);
  const auto state = [](const Pod& p) {
    return std::tie(p.node_name, p.phase, p.nominated_node, p.start_time, p.conditions,
                    p.generated_claims, p.request_with_status, p.labels);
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
      topology_labels_.copy_to(stored);
      if (behaviour_.binding_clears_nomination) stored.nominated_node = {};
      set_condition(stored.conditions, {kPodScheduled, kTrue});
    }
  });
  if (conflict.empty()) return result;
  return ApiFailure{cat("Operation cannot be fulfilled on pods/binding \"", pod.name(), "\": pod ",
                        pod.name(), ' ', conflict)};
}

void ApiServer::finish_loading() {
  if (has_quotas(objects_)) open_quotas_of_cluster();
  if (!behaviour_.pods_take_topology_labels) return;
  // By position, since each update adds a change.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (std::size_t i = 0, loaded = changes_.size(); i < loaded; ++i) {
    const PodRef pod = as<Pod>(changes_[i].after);
    if (!pod || !pod->is_assigned() || !pod->given_uid.empty()) continue;
    const NodeRef node = objects_.find<Node>(pod->node_name.view());
    if (!node || node->uid < pod->uid) continue;
    update_pod(*pod, [&](Pod& stored) { topology_labels_.copy_to(stored); });
  }
}

const Object* ApiServer::namespace_of(const Object& object) const {
  return object.ns.empty() ? nullptr : objects_.find(Namespace::kKind, object.ns.view()).get();
}

void ApiServer::record_change(const Caller& caller, std::string_view verb, const Object& object) {
  if (!caller.trace.enabled()) return;
  caller.trace.add(ObjectRecord{
      verb, {object.kind, object.ns, std::string(object.name())}, caller.actor, caller.why});
}

void ApiServer::store(ObjectRef before, std::shared_ptr<Object> after) {
  after->resource_version = ++last_version_;
  objects_.put(after);
  publish({std::move(before), std::move(after)});
}

void ApiServer::publish(Change change) {
  topology_labels_.observe(change, behaviour_);
  changes_.push_back(std::move(change));
  // A copy, since each quota that it updates adds a change.
  if (has_quotas(objects_)) update_quotas(Change(changes_.back()));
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
