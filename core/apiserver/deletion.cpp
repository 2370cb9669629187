// How an object leaves: at once, or after its grace period and its finalizers.

#include <nlohmann/json.hpp>

#include "apiserver/api_server.h"
#include "apiserver/intake.h"
#include "manifest/render.h"

namespace schedscope {
namespace {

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
  publish({old, nullptr});
}

}  // namespace schedscope
