#include "controllers/revisions.h"

namespace schedscope {
namespace {

struct KnownRevisions {
  std::map<Uid, Revisions> by_owner;
};

// A DaemonSet counts its templates, and labels its pods with that count.
std::optional<std::int64_t> generation_of(const Pod& pod) {
  static const Symbol kGeneration{"pod-template-generation"};
  return parse_integer(pod.labels.find(kGeneration).value_or(Symbol()).view());
}

auto recency_of(const Pod& pod) { return std::pair(generation_of(pod), pod.created); }

// The status alone does not tell, as it overlooks a new pod that has surged beside an old one.
bool predates_template(const Pod& pod, const DaemonSet& set) {
  const auto generation =
      parse_integer(set.annotation("deprecated.daemonset.template.generation").value_or(""));
  return set.states_no_updated_pod && (!generation || generation != generation_of(pod));
}

}  // namespace

Revisions Revisions::of(const ControllerContext& context, const Workload& owner,
                        const OwnedPods& owned, Symbol stated) {
  const auto [entry, is_new] = context.state.get<KnownRevisions>().by_owner.try_emplace(owner.uid);
  Revisions& revisions = entry->second;
  if (!is_new) return revisions;
  const Pod* newest = nullptr;
  for (const auto& [uid, member] : owned.members()) {
    if (is_active(*member.pod) && (!newest || recency_of(*member.pod) >= recency_of(*newest)))
      newest = member.pod.get();
  }
  const DaemonSet* daemons = as<DaemonSet>(&owner);
  if (daemons && newest && predates_template(*newest, *daemons)) newest = nullptr;
  if (stated.empty() && newest) stated = newest->labels.find(kRevisionLabel).value_or(Symbol());
  revisions.first_name_ = stated.empty() ? revisions.name_of(owner) : stated;
  revisions.first_hash_ = owner.template_hash;
  return revisions;
}

Symbol Revisions::name_of(const Workload& version) const {
  if (!first_name_.empty() && version.template_hash == first_hash_) return first_name_;
  const std::string hash = name_suffix(version.template_hash, 10);
  return Symbol(version.kind == StatefulSet::kKind ? cat(version.name(), '-', hash) : hash);
}

PodRevision pod_revision(const StateByType& state, const Pod& pod, const ObjectStore& objects) {
  const Workload* owner = as_workload(find_owner(objects, pod).get());
  if (!owner) return {};
  if (const auto* deployment = as<Deployment>(find_owner(objects, *owner).get())) {
    return {deployment, owner->template_hash != deployment->template_hash,
            owner->annotation(kRevisionAnnotation).value_or("1") != "1"};
  }
  const auto* known = state.find<KnownRevisions>();
  if (!known) return {};
  const auto found = known->by_owner.find(owner->uid);
  if (found == known->by_owner.end()) return {};
  const Revisions& revisions = found->second;
  return {owner, revisions.revision_of(pod) != revisions.name_of(*owner),
          revisions.has_changed(*owner)};
}

}  // namespace schedscope
