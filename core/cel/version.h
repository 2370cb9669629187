#pragma once

// Semantic versions (2.0.0), kept as text.

#include <cstdint>
#include <string>
#include <string_view>

namespace schedscope::cel {

// Why `text` is not a version, in Kubernetes' words; empty if it is one.
std::string version_fault(std::string_view text);
// These take valid versions. -1, 0 or 1; build metadata plays no part.
int compare_versions(std::string_view a, std::string_view b);
// 0 is the major number, 1 the minor, 2 the patch.
std::int64_t version_number(std::string_view version, std::size_t position);

}  // namespace schedscope::cel
