#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/labels.h"

namespace schedscope {

enum class Operator : std::uint8_t { In, NotIn, Exists, DoesNotExist, Gt, Lt };

struct Requirement {
  Symbol key;
  Operator op = Operator::In;
  std::vector<Symbol> values;

  // `value` is what the object has under `key`.
  bool accepts(std::optional<Symbol> value) const;
  bool matches(const Labels& labels) const { return accepts(labels.find(key)); }
  // In kubectl's notation: "zone in (a,b)", "tier=web", "!spot".
  std::string text() const;
  bool operator==(const Requirement&) const = default;
};

std::vector<Requirement> equality_requirements(const Labels& labels);

// A label selector. The default, like an absent one in a manifest, matches nothing; one with no
// requirements matches everything.
class Selector {
 public:
  Selector() = default;
  explicit Selector(std::vector<Requirement> requirements);

  bool matches(const Labels& labels) const;
  bool is_absent() const { return id_.empty(); }
  bool matches_everything() const { return !is_absent() && requirements_.empty(); }
  // Also demands `more`. An absent selector stays absent.
  Selector narrowed(const std::vector<Requirement>& more) const;

  const std::vector<Requirement>& requirements() const { return requirements_; }
  // Its text, in braces. Selectors with equal ids match the same objects.
  Symbol id() const { return id_; }

 private:
  std::vector<Requirement> requirements_;
  Symbol id_;
};

}  // namespace schedscope
