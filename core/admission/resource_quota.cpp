// ResourceQuota: what is new, or grows, must fit in what each quota of its namespace has left.
// Upstream: k8s.io/apiserver/pkg/admission/plugin/resourcequota.

#include "admission/resource_quota.h"

#include "admission/plugins.h"
#include "admission/resource_names.h"
#include "base/sort.h"

namespace schedscope {
namespace {

// Of a pod's updates, only a resize and a first deadline are.
bool is_judged_by_quotas(const Object& object, const Object* old) {
  if (!old) return object.given_uid.empty();
  const Pod* pod = as<Pod>(&object);
  if (!pod) return true;
  const PodSpec& before = *as<Pod>(old)->spec;
  return !before.has_same_sizes_as(*pod->spec) ||
         before.active_deadline.has_value() != pod->spec->active_deadline.has_value();
}

// Returns what Kubernetes says of them, or "" if there are none.
std::string find_unstated(const Object& object, QuotaRefusal& refusal) {
  const Pod* pod = as<Pod>(&object);
  if (!pod || pod->spec->has_pod_level_resources() || !is_in_scope(*pod, *refusal.quota)) return {};
  std::vector<std::string> parts;
  for (const ResourceQuota::Item& item : refusal.quota->items) {
    const bool is_limit = item.measure == ResourceQuota::Measure::Limits;
    if (!is_limit && item.measure != ResourceQuota::Measure::Requests) continue;
    if (item.subject != kCpu && item.subject != kMemory) continue;
    std::vector<Symbol> containers;
    for (const Container& container : pod->spec->containers) {
      if (!(is_limit ? container.limits : container.requests).find(item.subject))
        containers.push_back(container.name);
    }
    if (containers.empty()) continue;
    sort_stably(containers);
    parts.push_back(cat(item.name, " for: ", join(containers, ",")));
    refusal.unstated.push_back({item.name, std::move(containers)});
  }
  if (parts.empty()) return {};
  return cat("failed quota: ", refusal.quota->name(), ": must specify ", join(parts, "; "));
}

// The same.
std::string find_exceeded(const Object& object, const Object* old, const ObjectStore& objects,
                          bool is_counted, QuotaRefusal& refusal) {
  const ResourceQuota& quota = *refusal.quota;
  const std::vector<Quantity> wanted = quota_usage(&object, quota, objects);
  const std::vector<Quantity> held = quota_usage(old, quota, objects);
  std::vector<std::string> requested;
  std::vector<std::string> used;
  std::vector<std::string> limited;
  for (std::size_t i = 0; i < quota.items.size(); ++i) {
    const ResourceQuota::Item& item = quota.items[i];
    const Quantity more = wanted[i] - held[i];
    const Quantity before = is_counted ? item.used - more : item.used;
    if (more <= Quantity() || before + more <= item.hard) continue;
    refusal.exceeded.push_back({item.name, more, before, item.hard});
    requested.push_back(cat(item.name, '=', format_usage(item, more)));
    used.push_back(cat(item.name, '=', format_usage(item, before)));
    limited.push_back(cat(item.name, '=', format_hard(item)));
  }
  if (requested.empty()) return {};
  return cat("exceeded quota: ", quota.name(), ", requested: ", join(requested, ","),
             ", used: ", join(used, ","), ", limited: ", join(limited, ","));
}

std::optional<QuotaRefusal> first_refusal(const Object& object, const Object* old,
                                          const ObjectStore& objects, bool is_counted) {
  if (!has_quotas(objects) || object.ns.empty()) return std::nullopt;
  require_full_engine();
  // Every quota is asked what is unstated before any is asked for room.
  for (const bool asks_for_room : {false, true}) {
    for (const auto& quota : quotas_in(object.ns, objects)) {
      QuotaRefusal refusal{quota};
      const std::string cause = asks_for_room
                                    ? find_exceeded(object, old, objects, is_counted, refusal)
                                    : find_unstated(object, refusal);
      if (cause.empty()) continue;
      refusal.message =
          cat(resource_name_of(object, objects), " \"", object.name(), "\" is forbidden: ", cause);
      return refusal;
    }
  }
  return std::nullopt;
}

}  // namespace

Reason QuotaRefusal::reason() const {
  std::vector<Symbol> resources;
  resources.reserve(unstated.size() + exceeded.size());
  for (const Unstated& each : unstated) resources.push_back(each.resource);
  for (const Exceeded& each : exceeded) resources.push_back(each.resource);
  return (exceeded.empty() ? Reason("Quota.MustSpecify") : Reason("Quota.Exceeded"))
      .with("message", message)
      .with("namespace", quota->ns)
      .with("quota", quota->name())
      .with("resources", resources);
}

std::optional<QuotaRefusal> quota_refusal(const Object& object, const Object* old,
                                          const ObjectStore& objects) {
  return first_refusal(object, old, objects, false);
}

std::optional<QuotaRefusal> quota_refusal_in_hindsight(const Object& object,
                                                       const ObjectStore& objects) {
  return first_refusal(object, nullptr, objects, true);
}

void validate_resource_quotas(const FinalRequest& request) {
  if (!has_quotas(request.objects) || !is_judged_by_quotas(request.object, request.old)) return;
  if (const auto refusal = quota_refusal(request.object, request.old, request.objects))
    throw InputError(refusal->reason());
}

}  // namespace schedscope
