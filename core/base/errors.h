#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/reason.h"

namespace schedscope {

// Keys and list positions, from the outside in.
using FieldPath = std::vector<std::variant<std::string, std::size_t>>;

// Bad input. Each layer that it passes on its way out puts its own place in front.
class InputError : public std::exception {
 public:
  explicit InputError(Reason reason, FieldPath path = {});

  const char* what() const noexcept override { return message_.c_str(); }  // In English.
  const Reason& cause() const { return cause_; }
  Reason reason() const;  // The cause, after the object that it is about.
  const FieldPath& path() const { return path_; }

  void set_within(const FieldPath& outer) {
    path_.insert(path_.begin(), outer.begin(), outer.end());
  }
  void set_subject(const std::string& subject);  // "Pod default/web".

 private:
  Reason cause_;
  std::string subject_;
  std::string message_;
  FieldPath path_;
};

// Runs `work`, and places any InputError that it throws under `place`.
template <class Work>
decltype(auto) within(const FieldPath& place, const Work& work) {
  try {
    return work();
  } catch (InputError& error) {
    error.set_within(place);
    throw;
  }
}

// A broken invariant stops the run, in release builds too: a wrong answer would be worse.
inline void require(bool holds, const char* invariant) {
  if (!holds) throw std::logic_error(invariant);
}

}  // namespace schedscope
