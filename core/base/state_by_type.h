#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "base/parts.h"

namespace schedscope {

// One value of each type, made on first use and copied with its owner. Plugins and controllers
// keep here what must outlast a call, so that copying a world copies all of its state.
class StateByType {
 public:
  StateByType() = default;
  StateByType(const StateByType& other) {
    for (const auto& box : other.boxes_) boxes_.push_back(box->copy());
  }
  StateByType& operator=(const StateByType& other) { return *this = StateByType(other); }
  StateByType(StateByType&&) = default;
  StateByType& operator=(StateByType&&) = default;
  ~StateByType() = default;

  template <class T>
  T& get() {
    if (const T* value = find<T>()) return const_cast<T&>(*value);
    return static_cast<BoxOf<T>&>(*boxes_.emplace_back(std::make_unique<BoxOf<T>>())).value;
  }

  // Null if it has not been made.
  template <class T>
  const T* find() const {
    for (const auto& box : boxes_) {
      if (box->type == &BoxOf<T>::kType) return &static_cast<const BoxOf<T>&>(*box).value;
    }
    return nullptr;
  }

 private:
  struct Box {
    explicit Box(const char* type) : type(type) {}
    Box(const Box&) = delete;
    Box& operator=(const Box&) = delete;
    virtual ~Box() = default;
    virtual std::unique_ptr<Box> copy() const = 0;

    const char* type;
  };

  template <class T>
  struct BoxOf final : Box {
    static constexpr char kType = 0;  // Known by its address.

    BoxOf() : Box(&kType) {}
    explicit BoxOf(T model) : Box(&kType), value(std::move(model)) {}
    std::unique_ptr<Box> copy() const override {
      require_full_engine();  // The lean one copies no world.
      return std::make_unique<BoxOf>(value);
    }

    T value{};
  };

  std::vector<std::unique_ptr<Box>> boxes_;
};

}  // namespace schedscope
