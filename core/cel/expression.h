#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cel/value.h"

namespace schedscope::cel {

struct Expression {
  enum class Form : std::uint8_t {
    Literal,
    Variable,
    List,
    Map,          // Keys and values in turn.
    Member,       // a.b, with the name as a second operand.
    Index,        // a[b]
    Has,          // has(a.b), with the operands of a Member.
    And,          // Any number of operands.
    Or,           //
    Conditional,  // a ? b : c
    Operator,
    Function,  // name(a, b)
    Method,    // a.name(b)
    // These give `name` a value while their second operand is evaluated.
    Bind,       // cel.bind(name, a, b)
    All,        // a.all(name, b)
    Exists,     //
    ExistsOne,  //
  };

  Form form = Form::Literal;
  std::size_t offset = 0;
  std::string name;
  std::vector<Expression> operands;
  Value value;            // Of a Literal.
  bool optional = false;  // a.?b or a[?b]
  int height = 0;
};

// These throw Refusal and NotModelled.
Expression parse(std::string_view source);
// Checks names and types, as far as they can be known without a device.
void check_selector(const Expression& selector, bool knows_shared_devices = true);

// Throws NotModelled.
Value evaluate(const Expression& selector, const Value& device);

}  // namespace schedscope::cel
