#include "base/errors.h"

namespace schedscope {

InputError::InputError(Reason reason, FieldPath path)
    : cause_(std::move(reason)), message_(in_english(cause_)), path_(std::move(path)) {}

Reason InputError::reason() const {
  if (subject_.empty()) return cause_;
  return Reason("About.Object").with("subject", subject_).with("what", cause_);
}

void InputError::set_subject(const std::string& subject) {
  cause_ = reason();
  subject_ = subject;
  message_ = in_english(reason());
}

}  // namespace schedscope
