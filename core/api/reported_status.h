#pragma once

#include "api/object.h"

namespace schedscope {

// The status fields that a controller last wrote. They change with every pod, so they are kept
// apart from the object's JSON until it is rendered. The field names are literals.
struct ReportedStatus {
  std::vector<std::pair<std::string_view, std::int64_t>> counts;
  std::vector<Condition> conditions;
  std::vector<std::pair<std::string_view, std::string>> texts;

  bool operator==(const ReportedStatus&) const = default;
};

}  // namespace schedscope
