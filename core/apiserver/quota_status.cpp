// Keeps each ResourceQuota's `status.used`. In Kubernetes, admission adds to it, and a controller
// takes away a moment later; here both happen with the change itself.
// Upstream: pkg/controller/resourcequota.

#include "admission/quota_usage.h"
#include "apiserver/api_server.h"

namespace schedscope {
namespace {

enum class Counted : std::uint8_t { All, OnlyDumped };

std::vector<Quantity> count_usage(const ResourceQuota& quota, const ObjectStore& objects,
                                  Counted counted) {
  std::vector<Quantity> total(quota.items.size());
  for (const Symbol kind : objects.kinds()) {
    const ObjectStore::Table& table = objects.all(kind);
    for (auto at = table.lower_bound(object_key(quota.ns, ""));
         at != table.end() && at->second->ns == quota.ns; ++at) {
      if (counted == Counted::OnlyDumped && at->second->given_uid.empty()) continue;
      std::ranges::transform(total, quota_usage(at->second.get(), quota, objects), total.begin(),
                             std::plus<>());
    }
  }
  return total;
}

void recount(ResourceQuota& quota, const ObjectStore& objects) {
  const std::vector<Quantity> seen = count_usage(quota, objects, Counted::All);
  for (std::size_t i = 0; i < seen.size(); ++i)
    quota.items[i].used = seen[i] + quota.items[i].unseen;
}

// An input may lack objects that the status counts. A dump's status knows nothing of the manifests
// that are given beside it.
void believe_status(ResourceQuota& quota, const ObjectStore& objects) {
  const std::vector<Quantity> seen =
      count_usage(quota, objects, quota.given_uid.empty() ? Counted::All : Counted::OnlyDumped);
  for (std::size_t i = 0; i < seen.size(); ++i)
    quota.items[i].unseen = std::max(quota.items[i].stated - seen[i], Quantity());
}

void carry_over_unseen(const ResourceQuota& before, ResourceQuota& after) {
  if (before.scopes != after.scopes) return;
  for (ResourceQuota::Item& item : after.items) {
    for (const ResourceQuota::Item& old : before.items) {
      if (old.measure == item.measure && old.subject == item.subject) item.unseen = old.unseen;
    }
  }
}

// Null if the change makes no difference to it.
std::shared_ptr<ResourceQuota> charged(const ResourceQuota& quota, const Change& change,
                                       const ObjectStore& objects, UnixSeconds epoch) {
  const std::vector<Quantity> before = quota_usage(change.before.get(), quota, objects);
  const std::vector<Quantity> after = quota_usage(change.after.get(), quota, objects);
  if (before == after) return nullptr;
  // A copy that has a uid only to be spared admission is new all the same.
  const Object& object = change.subject();
  const bool is_from_cluster = !change.before && !object.given_uid.empty() &&
                               (object.stored_at == 0 || object.created < epoch);
  auto result = std::make_shared<ResourceQuota>(quota);
  for (std::size_t i = 0; i < after.size(); ++i) {
    ResourceQuota::Item& item = result->items[i];
    const Quantity counted_already = is_from_cluster ? std::min(after[i], item.unseen) : Quantity();
    item.unseen = item.unseen - counted_already;
    item.used = item.used + after[i] - before[i] - counted_already;
  }
  return result;
}

// Most updates are of a status.
bool may_change_usage(const Change& change) {
  if (!change.before || !change.after) return true;
  const Pod* before = change.old_as<Pod>();
  const Pod* after = change.new_as<Pod>();
  if (!before) return change.before->source != change.after->source;
  return !before->takes_same_room_as(*after) || before->is_finished() != after->is_finished() ||
         before->deletion_deadline != after->deletion_deadline;
}

}  // namespace

void ApiServer::update_quotas(const Change& change) {
  require_full_engine();
  if (change.subject().ns.empty() || !may_change_usage(change)) return;
  for (const auto& quota : quotas_in(change.subject().ns, objects_)) {
    if (quota != change.after) {
      if (auto result = charged(*quota, change, objects_, epoch_)) store(quota, std::move(result));
      continue;
    }
    auto opened = std::make_shared<ResourceQuota>(*quota);
    const auto* old = change.old_as<ResourceQuota>();
    opened->counted_at = old ? old->counted_at : wall_clock(quota->stored_at);
    if (old) carry_over_unseen(*old, *opened);
    if (!old && !quota->given_uid.empty()) believe_status(*opened, objects_);
    recount(*opened, objects_);
    store(quota, std::move(opened));
  }
}

void ApiServer::open_quotas_of_cluster() {
  std::vector<std::shared_ptr<ResourceQuota>> quotas;
  objects_.each<ResourceQuota>([&](const ResourceQuota& quota) {
    quotas.push_back(std::make_shared<ResourceQuota>(quota));
  });
  for (const auto& quota : quotas) {
    quota->counted_at = wall_clock(0);
    believe_status(*quota, objects_);
    recount(*quota, objects_);
    replace_status(quota);
  }
}

void ApiServer::recount_quotas(Symbol ns, Millis now) {
  for (const auto& quota : quotas_in(ns, objects_)) {
    if (quota->counted_at == wall_clock(now)) continue;
    auto later = std::make_shared<ResourceQuota>(*quota);
    later->counted_at = wall_clock(now);
    recount(*later, objects_);
    store(quota, std::move(later));
  }
}

}  // namespace schedscope
