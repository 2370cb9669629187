#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "api/quantity.h"
#include "base/reason.h"

namespace schedscope::cel {

enum class Kind : std::uint8_t {
  Any,  // Only a type: what it holds is not known until there is a device to look at.
  Null,
  Bool,
  Int,
  Double,
  String,
  Quantity,
  Version,
  List,
  Map,
  Optional,
  Device,
  Error,  // Only a value. Most operations pass it on, but && and || may overrule it.
};

// As CEL's messages spell it.
std::string_view name_of(Kind kind);

struct Value {
  Kind kind = Kind::Null;
  // For a map: it has every key, and gives an empty map for those that were not set.
  bool open = false;
  // For a quantity: Kubernetes holds it as an integer, which depends on how it was written.
  bool integral = false;
  std::int64_t integer = 0;  // Also a bool.
  double real = 0;
  Quantity quantity;
  std::string text;  // Also a version, or an error's message.
  // A list's items; a map's or device's keys and values in turn; an optional's content, if any.
  std::shared_ptr<const std::vector<Value>> items;

  static Value of_bool(bool truth) { return {.kind = Kind::Bool, .integer = truth ? 1 : 0}; }
  static Value of_int(std::int64_t number) { return {.kind = Kind::Int, .integer = number}; }
  static Value of_double(double number) { return {.kind = Kind::Double, .real = number}; }
  static Value of_quantity(Quantity amount, bool integral);
  static Value of_text(std::string_view text, Kind kind = Kind::String);
  static Value of_items(Kind kind, std::vector<Value> items);
  static Value error(std::string_view message) { return of_text(message, Kind::Error); }

  bool is(Kind other) const { return kind == other; }
  bool is_true() const { return kind == Kind::Bool && integer != 0; }
  bool is_number() const { return kind == Kind::Int || kind == Kind::Double; }
  double as_double() const { return kind == Kind::Int ? static_cast<double>(integer) : real; }
  // For a map or device. Null if the key is not set.
  const Value* find(const Value& key) const;
};

// Throws NotModelled if it is too large to have been read exactly.
Quantity exactly(Quantity amount);

// -1, 0 or 1. Throws NotModelled for two that are both too large.
int compare_quantities(Quantity a, Quantity b);

// Numbers are compared by value; otherwise values of different kinds differ.
bool equal(const Value& a, const Value& b);

// The API server would refuse the expression. `offset` counts bytes from its start.
struct Refusal {
  Reason why;
  std::size_t offset = 0;
};

// The expression needs something that real CEL has and this one does not: "the function url()".
struct NotModelled {
  Reason what;
};

}  // namespace schedscope::cel
