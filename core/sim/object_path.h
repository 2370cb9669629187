#pragma once

// A path into an object, as the author of an expectation writes it:
// spec.containers[name=app].resources.limits["nvidia.com/gpu"].

#include "manifest/field.h"

namespace schedscope {

struct PathSegment {
  enum class Type : std::uint8_t { Name, Position, EveryItem, AnyItem, ItemWith };

  Type type = Type::Name;
  std::string name;   // Of the field; for ItemWith, of the item's field.
  std::string value;  // For ItemWith.
  std::size_t position = 0;
  std::string written;  // With its dot or its brackets.
};

// A refusal points at `place`.
std::vector<PathSegment> parse_object_path(std::string_view text, const Field& place);

// Follows a path through the list of kept fields. A field that is not on it is a typo, or has lost
// its value to the reader, so no test of it could be trusted.
class KeptPlace {
 public:
  explicit KeptPlace(std::string_view kind);

  // These refuse at `place`.
  KeptPlace below(std::string_view name, const Field& place) const;
  KeptPlace below(const PathSegment& segment, const Field& place) const;
  // That `value` could be compared with what is here, in each of its fields.
  void check_comparable(const Json& value, const Field& place) const;

  bool may_be_dropped() const { return may_be_dropped_; }

 private:
  enum class Holds : std::uint8_t { Type, ValueOrMap, Value, StandIn };

  Holds holds_ = Holds::Type;
  std::string type_;
  std::string name_;
  bool may_be_dropped_ = false;  // From an object that came from a cluster.
};

}  // namespace schedscope
