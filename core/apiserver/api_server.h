#pragma once

#include <functional>
#include <string_view>

#include "admission/pod_topology_labels.h"
#include "api/api_client.h"
#include "api/pod.h"
#include "apiserver/kinds.h"
#include "apiserver/spec_cache.h"
#include "apiserver/stored_objects.h"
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
// starts at the object's root. It changes nothing, and leaves no record in the trace.
class ApiServer {
 public:
  ApiServer(const Behaviour& behaviour, std::uint64_t seed,
            AdmissionChain chain = default_admission_chain())
      : behaviour_(behaviour), chain_(chain), names_(seed) {}

  // Creates the object, or updates the one of its name. An object that a cluster has stored is
  // never refused as new, and while `is_loading` the cluster, it takes the place of an earlier one.
  ObjectRef apply(const Caller& caller, std::string_view manifest, bool is_loading = false);
  // Order in the cluster does not matter, so a pod that came before its node now gets from it what
  // admission would have given.
  void finish_loading();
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
  // Counts the usage of the namespace's quotas afresh. Only time passing makes that necessary.
  void recount_quotas(Symbol ns, Millis now);

  const ObjectStore& objects() const { return objects_; }
  AdmissionChain admission_chain() const { return chain_; }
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
  ObjectRef try_to_apply(const Caller& caller, std::string_view manifest, bool is_loading,
                         Salvage& salvage);
  std::shared_ptr<Object> prepare_new(const Field& root, const KindRules& rules, Object metadata,
                                      std::string_view unparsed_spec) const;
  void create_namespace_for(const Caller& caller, const Object& member);
  // `outdated` is an earlier dump's object of the same name, if there is one.
  void store_new(const Caller& caller, const std::shared_ptr<Object>& object,
                 const ObjectRef& outdated);
  void update(const Caller& caller, const Object& old, Json manifest, bool whole);

  const Object* namespace_of(const Object& object) const;
  static void record_change(const Caller& caller, std::string_view verb, const Object& object);
  void store(ObjectRef before, std::shared_ptr<Object> after);
  void publish(Change change);

  // quota_status.cpp
  void update_quotas(const Change& change);
  void open_quotas_of_cluster();

  Behaviour behaviour_;
  AdmissionChain chain_;
  Rewindable<ObjectStore> objects_;
  PodTopologyLabels topology_labels_;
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
