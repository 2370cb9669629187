#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "api/storage.h"
#include "cluster/object_store.h"

namespace schedscope {

inline Symbol node_name_of(const CsiNode& node) { return Symbol(node.key); }
inline Symbol node_name_of(const VolumeAttachment& attachment) { return attachment.node_name; }

// The objects of one kind by the node that they are about, rebuilt when any of them has changed.
template <class T>
class ByNode {
 public:
  std::span<const T* const> on(Symbol node, const ObjectStore& objects) const {
    if (const std::uint64_t latest = objects.version_of(T::kKind); latest != version_) {
      version_ = latest;
      lists_.clear();
      objects.each<T>([&](const T& each) { lists_[node_name_of(each)].push_back(&each); });
    }
    const auto found = lists_.find(node);
    if (found == lists_.end()) return {};
    return found->second;
  }

  const T* first_on(Symbol node, const ObjectStore& objects) const {
    const auto all = on(node, objects);
    return all.empty() ? nullptr : all.front();
  }

 private:
  mutable std::uint64_t version_ = 0;
  mutable std::unordered_map<Symbol, std::vector<const T*>> lists_;
};

}  // namespace schedscope
