#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/labels.h"
#include "base/parts.h"
#include "base/sim_time.h"
#include "base/text.h"

namespace schedscope {

// Tells an object from an earlier one of the same name. Counts up in order of creation.
using Uid = std::uint32_t;

struct OwnerReference {
  Symbol api_version;
  Symbol kind;
  std::string name;
  std::string uid;
};

// What every stored object has. Objects never change once stored: an update makes a new one, so
// events, queues and copies of the world can share them.
struct Object {
  Object() = default;
  Object(const Object&) = default;
  Object& operator=(const Object&) = default;
  Object(Object&&) = default;
  Object& operator=(Object&&) = default;
  virtual ~Object() = default;

  Symbol kind;
  Symbol api_version;
  Symbol ns;        // Empty for kinds that have no namespace.
  std::string key;  // "namespace/name", or "name".
  Uid uid = 0;
  std::string given_uid;  // The metadata.uid of an object that came from a cluster.
  std::uint64_t resource_version = 0;
  // Counts changes to anything but the status.
  std::uint32_t edits = 0;
  UnixSeconds created = 0;
  Millis stored_at = 0;  // When it entered this run.
  std::optional<UnixSeconds> deletion_deadline;
  // It has been deleted for good, and stays only while it has finalizers.
  bool grace_is_over = false;
  bool has_finalizers = false;
  std::int32_t deletion_grace_seconds = 0;  // What deletion_deadline was worked out from.
  Labels labels;
  // Left empty for pods: nothing reads theirs, and they can be large.
  std::vector<std::pair<std::string, std::string>> annotations;
  std::shared_ptr<const OwnerReference> controller;
  // The JSON that it was decoded from; `manifest/render.h` adds what has been set since.
  std::shared_ptr<const std::string> source;

  std::string_view name() const {
    return std::string_view(key).substr(ns.empty() ? 0 : ns.view().size() + 1);
  }
  // "Pod default/web".
  std::string title() const { return cat(kind, ' ', key); }
  std::string uid_text() const;
  virtual bool is_workload() const { return false; }
  bool is_terminating() const { return deletion_deadline.has_value(); }
  std::optional<std::string_view> annotation(std::string_view name) const;
};

// A volume's or a device's kind of object. The embed's lean engine can neither decode nor look up
// one, so the linker drops the code that would come after.
struct RareObject : Object {};

template <class T>
void require_engine_for() {
  if constexpr (std::is_base_of_v<RareObject, T>) require_full_engine();
}

using ObjectRef = std::shared_ptr<const Object>;

inline std::string object_key(Symbol ns, std::string_view name) {
  return ns.empty() ? std::string(name) : cat(ns, '/', name);
}

// Null if `object` is null or of another kind.
template <class T>
const T* as(const Object* object) {
  return object && object->kind == T::kKind ? static_cast<const T*>(object) : nullptr;
}
template <class T>
std::shared_ptr<const T> as(const ObjectRef& object) {
  return as<T>(object.get()) ? std::static_pointer_cast<const T>(object) : nullptr;
}

// A creation has no `before`, and a deletion no `after`.
struct Change {
  ObjectRef before;
  ObjectRef after;

  const Object& subject() const { return after ? *after : *before; }
  template <class T>
  const T* old_as() const {
    return as<T>(before.get());
  }
  template <class T>
  const T* new_as() const {
    return as<T>(after.get());
  }
};

struct Condition {
  Symbol type;
  Symbol status;
  Symbol reason;
  std::string message;

  bool operator==(const Condition&) const = default;
};

inline const Symbol kTrue{"True"};
inline const Symbol kFalse{"False"};

const Condition* find_condition(const std::vector<Condition>& conditions, Symbol type);
void set_condition(std::vector<Condition>& conditions, Condition condition);

}  // namespace schedscope
