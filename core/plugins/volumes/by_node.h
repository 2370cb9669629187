#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "api/storage.h"
#include "framework/handle.h"

namespace schedscope {

inline Symbol node_name_of(const CsiNode& node) { return Symbol(node.key); }
inline Symbol node_name_of(const VolumeAttachment& attachment) { return attachment.node_name; }

// The objects of one kind by the node that they are about.
template <class T>
class ByNode {
 public:
  // It is kept from cycle to cycle, and made again when any of the objects has changed.
  static ByNode current(const Handle& handle) {
    ByNode& kept = handle.state.plugin_state.get<ByNode>();
    const std::uint64_t latest = handle.objects.version_of(T::kKind);
    if (!kept.lists_ || kept.version_ != latest) {
      auto lists = std::make_shared<Lists>();
      handle.objects.each<T>([&](const T& each) { (*lists)[node_name_of(each)].push_back(&each); });
      kept.lists_ = std::move(lists);
      kept.version_ = latest;
    }
    return kept;
  }

  std::span<const T* const> on(Symbol node) const {
    const auto found = lists_->find(node);
    if (found == lists_->end()) return {};
    return found->second;
  }

  const T* first_on(Symbol node) const { return on(node).empty() ? nullptr : on(node).front(); }

 private:
  using Lists = std::unordered_map<Symbol, std::vector<const T*>>;

  std::uint64_t version_ = 0;
  std::shared_ptr<const Lists> lists_;
};

}  // namespace schedscope
