#pragma once

// Admission: the API server's plugins, each of which may change or refuse an object on its way in.
// A plugin refuses by throwing an InputError. `admission.cpp` lists them in order.

#include <span>
#include <string_view>

#include "cluster/object_store.h"
#include "manifest/field.h"

namespace schedscope {

// A manifest on its way in. Upstream has this as `admission.Attributes`.
struct AdmissionRequest {
  Field root;
  const Object& metadata;
  const ObjectStore& objects;
  bool admits;                  // It is new or applied whole, and did not come from a cluster.
  const Object* old = nullptr;  // What it updates.

  template <class T>
  bool is_for() const {
    return metadata.kind == T::kKind;
  }
};

// A valid object that is about to be stored.
struct FinalRequest {
  const Object& object;
  const Object* old;            // What it updates, if anything.
  const Object* its_namespace;  // Null if it has none, or is the first object in a new one.
  const ObjectStore& objects;   // Still without this change.
  const Behaviour& behaviour;
};

struct AdmissionPlugin {
  std::string_view name;
  // The first stage, after defaulting: changes or refuses the manifest. It runs once for all the
  // replicas of a pod, and again only after an object of the kind `reads` has changed.
  void (*admit)(const AdmissionRequest&) = nullptr;
  // The last stage: may only refuse. It sees every create and update, of each replica too, so a
  // check that counts what is stored, as a quota does, belongs here.
  void (*validate)(const FinalRequest&) = nullptr;
  // The kind of the objects that its answer about a pod depends on.
  Symbol reads;
  bool only_warns = false;
};

using AdmissionChain = std::span<const AdmissionPlugin>;

AdmissionChain default_admission_chain();

// Whether a pod that was refused may get in after an object of this kind has changed.
bool may_lift_refusal(AdmissionChain chain, Symbol changed_kind);

}  // namespace schedscope
