#include "cluster/object_store.h"

#include <atomic>

#include "api/policies.h"
#include "base/sort.h"

namespace schedscope {

const ObjectStore::Table& ObjectStore::all(Symbol kind) const {
  static const Table none;
  const auto found = kinds_.find(kind);
  return found == kinds_.end() ? none : found->second.table;
}

ObjectRef ObjectStore::find(Symbol kind, std::string_view key) const {
  const Table& table = all(kind);
  const auto found = table.find(key);
  return found == table.end() ? nullptr : found->second;
}

std::vector<Symbol> ObjectStore::kinds() const {
  std::vector<Symbol> names;
  names.reserve(kinds_.size());
  for (const auto& [kind, stored] : kinds_) names.push_back(kind);
  sort_stably(names);
  return names;
}

const Labels& ObjectStore::namespace_labels(Symbol ns) const {
  static const Labels none;
  const ObjectRef found = find(Namespace::kKind, ns.view());
  return found ? found->labels : none;
}

std::uint64_t ObjectStore::version_of(Symbol kind) const {
  const auto found = kinds_.find(kind);
  return found == kinds_.end() ? 0 : found->second.version;
}

void ObjectStore::put(const ObjectRef& object) {
  if (*journal_) (*journal_)->push_back(object);
  table_to_change(object->kind).table.put(object->key, object);
}

void ObjectStore::erase(const Object& object) {
  if (*journal_) (*journal_)->push_back(find(object.kind, object.key));
  table_to_change(object.kind).table.erase(object.key);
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
    kinds_[object->kind].version = earlier.version_of(object->kind);
  }
}

ObjectStore::KindTable& ObjectStore::table_to_change(Symbol kind) {
  // Unique across all stores, so that a cache of one world is never taken for that of a copy.
  static std::atomic<std::uint64_t> versions;
  KindTable& stored = kinds_[kind];
  stored.version = ++versions;
  return stored;
}

}  // namespace schedscope
