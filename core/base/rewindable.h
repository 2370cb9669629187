#pragma once

namespace schedscope {

// A large member of a value that is assigned the same original again and again. Once it is tied to
// that original, assignment only undoes what has changed, by T::rewind_to. The original must not
// change while the tie lasts. A copy is not tied.
template <class T>
class Rewindable : public T {
 public:
  Rewindable() = default;
  Rewindable(const Rewindable& other) : T(other) {}
  Rewindable& operator=(const Rewindable& other) {
    if (this == &other) return *this;
    if (original_ == &other) {
      T::rewind_to(other);
    } else {
      T::operator=(other);
      original_ = nullptr;
    }
    return *this;
  }
  ~Rewindable() = default;

  // It must equal `original` now.
  void tie_to(const Rewindable& original) { original_ = &original; }

 private:
  const Rewindable* original_ = nullptr;
};

}  // namespace schedscope
