#include "cluster/object_store.h"

#include <atomic>

#include "api/policies.h"
#include "base/sort.h"

namespace schedscope {

const ObjectStore::Table& ObjectStore::all(Symbol kind) const {
  static const Table none;
  const auto found = shelves_.find(kind);
  return found == shelves_.end() ? none : found->second.table;
}

ObjectRef ObjectStore::find(Symbol kind, std::string_view key) const {
  const auto shelf = shelves_.find(kind);
  if (shelf == shelves_.end()) return nullptr;
  const auto place = shelf->second.place_of(key);
  return place != shelf->second.table.end() && is_same_text(place->first, key) ? place->second
                                                                               : nullptr;
}

ObjectStore::Table::const_iterator ObjectStore::Shelf::place_of(std::string_view key) const {
  auto& last = *finger;
  if (!last || *last == table.end() || !is_same_text((*last)->first, key)) {
    last = table.lower_bound(key);
  }
  return *last;
}

std::vector<Symbol> ObjectStore::kinds() const {
  std::vector<Symbol> names;
  names.reserve(shelves_.size());
  for (const auto& [kind, shelf] : shelves_) names.push_back(kind);
  sort_stably(names);
  return names;
}

const Labels& ObjectStore::namespace_labels(Symbol ns) const {
  static const Labels none;
  const ObjectRef found = find(Namespace::kKind, ns.view());
  return found ? found->labels : none;
}

std::uint64_t ObjectStore::version_of(Symbol kind) const {
  const auto found = shelves_.find(kind);
  return found == shelves_.end() ? 0 : found->second.version;
}

void ObjectStore::put(const ObjectRef& object) {
  if (*journal_) (*journal_)->push_back(object);
  Shelf& shelf = shelf_to_change(object->kind);
  const auto hint = shelf.finger->value_or(shelf.table.end());
  *shelf.finger = shelf.table.insert_or_assign(hint, object->key, object);
}

void ObjectStore::erase(const Object& object) {
  if (*journal_) (*journal_)->push_back(find(object.kind, object.key));
  Shelf& shelf = shelf_to_change(object.kind);
  shelf.finger.reset();
  shelf.table.erase(object.key);
}

void ObjectStore::rewind_to(const ObjectStore& earlier) {
  const std::vector<ObjectRef> touched = *std::exchange(*journal_, std::nullopt);
  for (const ObjectRef& object : touched) {
    if (const ObjectRef old = earlier.find(object->kind, object->key)) {
      put(old);
    } else {
      erase(*object);
    }
    shelves_[object->kind].version = earlier.version_of(object->kind);
  }
}

ObjectStore::Shelf& ObjectStore::shelf_to_change(Symbol kind) {
  // Unique across all stores, because copies of a world share plugins and so their caches.
  static std::atomic<std::uint64_t> versions;
  Shelf& shelf = shelves_[kind];
  shelf.version = ++versions;
  return shelf;
}

}  // namespace schedscope
