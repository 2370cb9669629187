#pragma once

#include <any>
#include <utility>
#include <vector>

namespace schedscope {

// One value of each type, made on first use and copied with its owner. Plugins and controllers
// keep here what must outlast a call, so that copying a world copies all of its state.
class Memory {
 public:
  template <class T>
  T& get() {
    for (std::any& value : values_) {
      if (auto* found = std::any_cast<Boxed<T>>(&value)) return found->value;
    }
    return std::any_cast<Boxed<T>&>(values_.emplace_back(Boxed<T>())).value;
  }

 private:
  // Too large for std::any to keep inline, so references stay valid when the list grows.
  template <class T>
  struct Boxed {
    T value{};
    std::any ballast;
  };

  std::vector<std::any> values_;
};

}  // namespace schedscope
