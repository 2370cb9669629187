#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "base/errors.h"

namespace schedscope {

// What plugins work out once for a pod, at PreFilter or PreScore, and then read for each node. A
// plugin keeps a type of its own here, and the type is the key.
//
// Preemption tries things on a copy for every node, so copies share a value until one changes it.
class CycleState {
 public:
  template <class T>
  T& write(T value) {
    constexpr std::size_t kUsualCount = 8;
    entries_.reserve(kUsualCount);
    entries_.push_back({&kKey<T>, std::make_shared<T>(std::move(value))});
    return *static_cast<T*>(entries_.back().value.get());
  }

  // Null if it was not written.
  template <class T>
  const T* find() const {
    for (const Entry& entry : entries_) {
      if (entry.key == &kKey<T>) return static_cast<const T*>(entry.value.get());
    }
    return nullptr;
  }

  template <class T>
  const T& read() const {
    const T* value = find<T>();
    require(value != nullptr, "a plugin reads only the state that it has written");
    return *value;
  }

  template <class T>
  T& change() {
    const T& value = read<T>();
    for (Entry& entry : entries_) {
      if (entry.key == &kKey<T> && entry.value.use_count() > 1) {
        entry.value = std::make_shared<T>(value);
      }
    }
    return const_cast<T&>(read<T>());
  }

 private:
  template <class T>
  static constexpr char kKey = 0;  // One for each type, known by its address.

  struct Entry {
    const char* key;
    std::shared_ptr<void> value;
  };

  std::vector<Entry> entries_;
};

}  // namespace schedscope
