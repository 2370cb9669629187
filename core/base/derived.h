#pragma once

namespace schedscope {

// Holds what can be worked out again from its owner's other members. A copy starts empty, so
// copying the owner stays cheap and no pointer into the original survives.
template <class T>
class Derived {
 public:
  Derived() = default;
  Derived(const Derived& /*other*/) {}
  Derived& operator=(const Derived& other) {
    if (this != &other) reset();
    return *this;
  }
  ~Derived() = default;

  T& operator*() const { return value_; }
  T* operator->() const { return &value_; }
  void reset() { value_ = T(); }

 private:
  mutable T value_{};
};

}  // namespace schedscope
