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
  const Table& table = all(kind);
  const auto found = table.find(key);
  return found == table.end() ? nullptr : found->second;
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
  shelf_to_change(object->kind).table.put(object->key, object);
}

void ObjectStore::erase(const Object& object) {
  if (*journal_) (*journal_)->push_back(find(object.kind, object.key));
  shelf_to_change(object.kind).table.erase(object.key);
}

void ObjectStore::add_unread(const UnreadField& field) {
  if (unread_.use_count() != 1)
    unread_ = std::make_shared<std::vector<UnreadField>>(unread().begin(), unread().end());
  unread_->push_back(field);
}

void ObjectStore::rewind_to(const ObjectStore& earlier) {
  unread_ = earlier.unread_;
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
