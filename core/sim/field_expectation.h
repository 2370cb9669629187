#pragma once

// `expect: {fields: ...}`: tests of any field of an object.

#include "api/object.h"
#include "sim/object_path.h"

namespace schedscope {

struct FieldCheck {
  std::string written;  // The path.
  std::vector<PathSegment> path;
  std::string test;             // As JSON.
  bool may_be_dropped = false;  // By the reader, from an object that came from a cluster.
};

struct FieldDifference {
  Reason found;  // "spec.replicas: 2". Empty if the object passes.
  // Neither a pass nor a miss: the value is private, or the path does not fit the object's form.
  bool is_undecided = false;
};

std::vector<FieldCheck> decode_field_checks(const Field& fields, std::string_view kind);
FieldDifference difference_from(std::span<const FieldCheck> checks, const Object& object);
// "spec.replicas: at least 3".
Reason describe_field_check(const FieldCheck& check);

}  // namespace schedscope
