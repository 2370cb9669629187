#pragma once

// The operators and functions whose operands are all evaluated first.

#include <span>
#include <string_view>

#include "cel/budget.h"
#include "cel/expression.h"

namespace schedscope::cel {

struct Call {
  std::string_view name;
  std::span<const Value> operands;  // A method's receiver comes first.
  Budget& budget;

  const Value& operator[](std::size_t index) const { return operands[index]; }
};

struct Overload {
  Expression::Form form;
  std::string_view names;  // Separated by spaces.
  // One letter for each: bool, int, double, string, quantity, version, List, Map, Optional, any.
  std::string_view operands;
  char result;
  Value (*run)(const Call&);

  // Whether it could be the one that `call` means, given operands of these kinds.
  bool accepts(const Expression& call, std::span<const Kind> kinds) const;
};

std::span<const Overload> overloads();
Kind kind_of(char letter);
// Runs the overload that suits the operands, or gives the error that CEL gives when none does.
Value call_overload(const Expression& call, std::span<const Value> operands, Budget& budget);

}  // namespace schedscope::cel
