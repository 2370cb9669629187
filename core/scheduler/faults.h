#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/api_client.h"

namespace schedscope {

struct Fault {
  enum class Kind : std::uint8_t {
    FailBind,
    FailStatusPatch,
    SlowCycle,
    SlowBind,
    SlowEviction,
    MissDelete
  };

  Kind kind = Kind::FailBind;
  std::string target_name;  // Empty: whichever comes next.
  Symbol target_namespace;  // Empty: any.
  std::int64_t times = 1;
  Millis duration = 0;  // For the slow ones.
  ApiFailure failure;   // For the failing ones.
};

// Faults that a scenario has armed, and that have yet to strike.
class Faults {
 public:
  void arm(Fault fault) { armed_.push_back(std::move(fault)); }

  std::optional<Fault> strike(Fault::Kind kind, const Object& object) {
    const auto found = std::ranges::find_if(armed_, [&](const Fault& fault) {
      return fault.kind == kind &&
             (fault.target_name.empty() || fault.target_name == object.name()) &&
             (fault.target_namespace.empty() || fault.target_namespace == object.ns);
    });
    if (found == armed_.end()) return std::nullopt;
    std::optional<Fault> fault = *found;
    ++strikes_;
    if (--found->times == 0) armed_.erase(found);
    return fault;
  }

  std::int64_t strikes() const { return strikes_; }

 private:
  std::int64_t strikes_ = 0;
  std::vector<Fault> armed_;
};

}  // namespace schedscope
