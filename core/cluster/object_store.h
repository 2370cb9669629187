#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "api/object.h"
#include "base/derived.h"
#include "base/paged_map.h"
#include "base/short_text.h"

namespace schedscope {

// A field of an object from a cluster that this model does not know, or could not make sense of.
struct UnreadField {
  Symbol kind;
  Symbol key;
  Symbol place;  // "spec.tolerations[0]"; empty for the whole object.
  bool is_unknown = false;
};

// What the API server holds. Watches have no delay, so it is also what listers see.
class ObjectStore {
 public:
  using Table = PagedMap<std::string_view, ObjectRef, TextLess>;  // By each object's own key.

  const Table& all(Symbol kind) const;
  ObjectRef find(Symbol kind, std::string_view key) const;
  std::vector<Symbol> kinds() const;  // By name.

  template <class T>
  std::shared_ptr<const T> find(std::string_view key) const {
    require_engine_for<T>();
    return std::static_pointer_cast<const T>(find(T::kKind, key));
  }
  template <class T>
  std::shared_ptr<const T> find(Symbol ns, std::string_view name) const {
    return find<T>(object_key(ns, name));
  }

  template <class T, class Visit>
  void each(const Visit& visit) const {
    require_engine_for<T>();
    for (const auto& [key, object] : all(T::kKind)) visit(static_cast<const T&>(*object));
  }
  template <class T, class Visit>
  void each_in(Symbol ns, const Visit& visit) const {
    const Table& table = all(T::kKind);
    if (table.empty()) return;
    for (auto at = table.lower_bound(object_key(ns, "")); at != table.end() && at->second->ns == ns;
         ++at) {
      visit(static_cast<const T&>(*at->second));
    }
  }

  // Empty for a namespace that does not exist.
  const Labels& namespace_labels(Symbol ns) const;
  // Changes whenever an object of the kind does: a key for caches.
  std::uint64_t version_of(Symbol kind) const;

  std::span<const UnreadField> unread() const {
    return unread_ ? *unread_ : std::span<const UnreadField>();
  }
  void add_unread(const UnreadField& field);

  void put(const ObjectRef& object);
  void erase(const Object& object);

  // From now on, notes each object that is put or erased.
  void start_journal() { journal_->emplace(); }
  const std::vector<ObjectRef>& journal() const { return journal_->value(); }
  // `earlier` is this store as it was when the journal began.
  void rewind_to(const ObjectStore& earlier);

 private:
  struct KindTable {
    Table table;
    std::uint64_t version = 0;
  };
  KindTable& table_to_change(Symbol kind);

  std::unordered_map<Symbol, KindTable> kinds_;
  std::shared_ptr<std::vector<UnreadField>> unread_;  // Copies share it until one adds to it.
  Derived<std::optional<std::vector<ObjectRef>>> journal_;
};

}  // namespace schedscope
