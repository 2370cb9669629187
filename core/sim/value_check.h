#pragma once

// What an expectation asks of the value of one field.

#include "sim/object_path.h"

namespace schedscope {

// A field of an object, as a test meets it.
struct FoundValue {
  const Json& stored;   // Null if it is absent.
  const Json& meaning;  // The same, or what its absence means.
  bool is_amount;       // Text in it is a quantity.
};

// Refuses a `test` that is malformed, or that asks for more than is kept at `place`.
void check_value_test(const Field& test, const KeptPlace& place);
// Empty if that depends on a value that the reader has removed.
std::optional<bool> passes(const Json& test, const FoundValue& found);
// "at least 2".
Reason describe_value_test(const Json& test);
std::string spell_value(const Json& value);
// Whether the value of such a field, or each value in it, is a quantity.
bool holds_amounts(std::string_view field);

}  // namespace schedscope
