#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "base/text.h"

namespace schedscope {

inline const Symbol kAnyAddress{"0.0.0.0"};

struct HostPort {
  Symbol ip;
  Symbol protocol;
  std::int32_t port = 0;

  bool clashes_with(const HostPort& other) const {
    return port == other.port && protocol == other.protocol &&
           (ip == other.ip || ip == kAnyAddress || other.ip == kAnyAddress);
  }
  std::string text() const {
    return cat(ip == kAnyAddress ? "" : cat(ip, ':'), port, '/', protocol);
  }
  bool operator==(const HostPort&) const = default;
};

// The first of `wanted` that clashes with one of `taken`, or null.
inline const HostPort* first_clash(std::span<const HostPort> wanted,
                                   std::span<const HostPort> taken) {
  for (const HostPort& port : wanted) {
    for (const HostPort& other : taken) {
      if (port.clashes_with(other)) return &port;
    }
  }
  return nullptr;
}

}  // namespace schedscope
