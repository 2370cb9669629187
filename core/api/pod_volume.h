#pragma once

#include <cstdint>
#include <string>

#include "base/symbol.h"

namespace schedscope {

// An entry of spec.volumes. Sources that scheduling ignores (emptyDir, secret, ...) have none.
struct PodVolume {
  enum class Source : std::uint8_t { Claim, Ephemeral };

  Symbol name;
  Source source = Source::Claim;
  std::string claim_name;  // For Claim.
};

}  // namespace schedscope
