#pragma once

#include "base/errors.h"

namespace schedscope {

// A value that no cluster can have stored, so someone has typed it: it is refused in a dump too.
class DamagedValue : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace schedscope
