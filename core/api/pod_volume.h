#pragma once

#include <cstdint>
#include <string>

#include "api/disk.h"
#include "base/text.h"

namespace schedscope {

// An entry of spec.volumes. Sources that scheduling ignores (emptyDir, secret, ...) have none.
struct PodVolume {
  enum class Source : std::uint8_t { Claim, Ephemeral, Inline };

  Symbol name;
  std::size_t position = 0;  // In spec.volumes.
  Source source = Source::Claim;
  std::string claim_name;  // For Claim.
  Disk disk;               // For Inline.

  bool has_claim() const { return source != Source::Inline; }
  // An ephemeral volume's claim is named after its pod.
  std::string claim_name_in(std::string_view pod_name) const {
    return source == Source::Ephemeral ? cat(pod_name, '-', name) : claim_name;
  }
  std::string field() const { return cat("spec.volumes[", position, ']'); }
};

}  // namespace schedscope
