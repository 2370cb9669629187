#pragma once

#include <functional>
#include <string_view>
#include <unordered_map>

#include "api/api_client.h"
#include "api/pod.h"
#include "apiserver/kinds.h"
#include "base/derived.h"
#include "base/rewindable.h"
#include "base/rng.h"
#include "trace/trace.h"

namespace schedscope {

inline constexpr std::size_t kMostNodes = 20'000;
inline constexpr std::size_t kMostPods = 500'000;

inline const Symbol kUserActor{"user"};

// Who is calling, and when.
struct Caller {
  Millis now;
  Trace& trace;
  Warnings& warnings;
  Symbol actor;
  Reason why;
};

// Stores objects after defaulting, admission and validation. A refusal is an InputError whose path
// starts at the object's root, and stores nothing.
class ApiServer {
 public:
  ApiServer(const Behaviour& behaviour, std::uint64_t seed) : behaviour_(behaviour), names_(seed) {}

  // Creates the object, or updates the one of its name. An object that a cluster has stored is
  // never refused as new, and while `is_loading` the cluster, it takes the place of an earlier one.
  ObjectRef apply(const Caller& caller, std::string_view manifest, bool is_loading = false);
  // A JSON merge patch, as one update.
  void patch(const Caller& caller, const Object& object, Json merge);
  // A pod with a node lingers for its grace period, if that is not 0: its own, unless one is given.
  // A second call can shorten that. Any object lingers while it has finalizers.
  void remove(const Caller& caller, const Object& object,
              std::optional<std::int64_t> grace_seconds);
  // Drops the object whatever holds it, with no update before.
  void erase(const Caller& caller, const Object& object);

  // Changes a pod's status fields without going through JSON, and leaves no record in the trace.
  ApiResult update_pod(const Pod& pod, const std::function<void(Pod&)>& edit);
  ApiResult bind(const Pod& pod, Symbol node);
  // As update_pod, for other kinds: `object` is a copy of the stored one, with another status.
  void replace_status(std::shared_ptr<Object> object);

  const ObjectStore& objects() const { return objects_; }
  // For a copy of `original`: makes assigning that again cheap.
  void tie_to(const ApiServer& original) {
    objects_.start_journal();
    objects_.tie_to(original.objects_);
  }
  // What has changed since the last call, in order.
  std::vector<Change> take_changes() { return std::exchange(changes_, {}); }
  // The calendar starts after every time that the input mentions.
  UnixSeconds wall_clock(Millis now) const { return epoch_ + now / kSecond; }

 private:
  struct AdmittedSpec {
    std::shared_ptr<const PodSpec> spec;
    std::vector<Remark> remarks;
  };
  // Admitted specs by namespace and text, so that replicas are decoded once and share the result.
  struct SpecCache {
    std::array<std::uint64_t, 4> admission_versions{};
    std::unordered_map<std::string, AdmittedSpec, TextHash> specs;
  };

  // One manifest's tries to get in.
  struct Arrival {
    bool is_loading = false;
    bool is_stored_elsewhere = false;  // It is new here, and has a uid.
    bool is_unreadable = false;        // It is to be kept only by name.
    std::vector<Remark> left_out;
  };

  ObjectRef try_to_apply(const Caller& caller, std::string_view manifest, Arrival& arrival);
  Object identify(const Field& root, const KindRules& rules);
  ObjectRef create(const Caller& caller, const Field& root, const KindRules& rules, Object metadata,
                   std::string_view unparsed_spec, const ObjectRef& outdated);
  std::shared_ptr<const PodSpec> admit_spec(const Review& review, const KindRules& rules,
                                            std::string_view spec_json);
  std::vector<Remark> remarks_on(const Object& stored) const;
  void update(const Caller& caller, const Object& old, Json manifest, bool whole);
  void ensure_namespace(const Caller& caller, Symbol ns, const Field& member);
  void store(ObjectRef before, std::shared_ptr<Object> after);

  Behaviour behaviour_;
  Rewindable<ObjectStore> objects_;
  std::vector<Change> changes_;
  Uid last_uid_ = 0;
  std::uint64_t last_version_ = 0;
  UnixSeconds epoch_ = 1'767'225'600;  // 2026-01-01.
  Rng names_;
  Derived<SpecCache> spec_cache_;
  Derived<ObjectRef> last_created_;
};

// Whether the manifest is of a kind that should be created before those given with it.
bool comes_first(std::string_view manifest);
// Five characters, as Kubernetes appends to generated names.
std::string name_suffix(std::uint64_t bits, std::size_t length = 5);

}  // namespace schedscope
