#pragma once

// Who owns what. Owners are known by kind and name, not by uid, so that a manifest can stand in for
// the owner that a dump lacks.

#include <unordered_map>

#include "base/paged_map.h"
#include "controllers/pod_actions.h"

namespace schedscope {

// "ReplicaSet default/web".
using OwnerId = std::string;

inline OwnerId id_as_owner(const Object& owner) { return owner.title(); }
// Stands in as the owner of a namespace's orphans.
inline OwnerId id_of_orphans(Symbol ns) { return cat(' ', ns); }
OwnerId id_of_owner(const Object& dependent);
// Whether one controller made both.
bool are_siblings(const Pod& a, const Pod& b);
// Null if the object has no controller, or that does not exist.
ObjectRef find_owner(const ObjectStore& objects, const Object& dependent);

// The pods of one owner, with running totals, so that a sync of 150,000 replicas costs no more than
// a sync of three.
class OwnedPods {
 public:
  struct Member {
    PodRef pod;
    std::optional<Millis> ready_since;  // Set while it is ready and active.
  };

  // Oldest first.
  const PagedMap<Uid, Member>& members() const { return members_; }
  std::int64_t active() const { return active_; }
  std::int64_t ready() const { return ready_; }
  // Active or terminating.
  std::int64_t unfinished() const { return unfinished_; }
  // Ready for at least `min_ready`.
  std::int64_t available(Millis now, Millis min_ready);
  // When `available` will next grow by itself. Call that first.
  std::optional<Millis> next_available(Millis min_ready) const;

  void put(const ControllerContext& context, const PodRef& pod, bool is_new);
  void drop(Uid uid);

  // A ranking of the active pods that a large ReplicaSet keeps between scale-downs, last to go
  // first. Any news of an active pod clears it.
  std::vector<Uid> ranking;

 private:
  void count(const Member& member, int sign);

  PagedMap<Uid, Member> members_;
  std::set<std::pair<Millis, Uid>> newly_ready_;
  std::int64_t active_ = 0;
  std::int64_t ready_ = 0;
  std::int64_t unfinished_ = 0;
};

inline bool is_available(const OwnedPods::Member& member, Millis now, Millis min_ready) {
  return member.ready_since && *member.ready_since + min_ready <= now;
}

OwnedPods& pods_owned_by(const ControllerContext& context, const OwnerId& owner);
// Everything but pods, oldest first. Of what has no owner, only ReplicaSets are listed.
std::vector<ObjectRef> dependents_of(const ControllerContext& context, const OwnerId& owner);

// Makes `owner` the object's controller; null releases it.
void set_owner(const ControllerContext& context, const Object& object, const Object* owner,
               const Reason& why);
Json owner_reference(const Object& owner);
// Does nothing if the object lacks it.
void remove_finalizer(const ControllerContext& context, const Object& object, const char* finalizer,
                      const Reason& why);

// Keeps the index above, and deletes what belonged to a deleted owner or namespace. It must see
// each change before the controllers that read it.
const Controller& garbage_collector();

}  // namespace schedscope
