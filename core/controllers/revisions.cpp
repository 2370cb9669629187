#include "controllers/revisions.h"

namespace schedscope {
namespace {

struct KnownRevisions {
  std::map<Uid, Revisions> by_owner;
};

}  // namespace

Revisions Revisions::of(const ControllerContext& context, const Workload& owner, const Brood& brood,
                        Symbol stated) {
  const auto [entry, is_new] = context.memory.get<KnownRevisions>().by_owner.try_emplace(owner.uid);
  Revisions& revisions = entry->second;
  if (!is_new) return revisions;
  const Pod* newest = nullptr;
  for (const auto& [uid, member] : brood.members()) {
    if (is_active(*member.pod) && (!newest || member.pod->created >= newest->created))
      newest = member.pod.get();
  }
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

}  // namespace schedscope
