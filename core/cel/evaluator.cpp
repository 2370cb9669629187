#include <algorithm>
#include <optional>

#include "base/text.h"
#include "cel/library.h"

namespace schedscope::cel {
namespace {

// Roughly the work of copying or comparing it.
std::uint64_t weight_of(const Value& value) {
  std::uint64_t weight = 1 + value.text.size();
  if (!value.items) return weight;
  for (const Value& item : *value.items) weight += weight_of(item);
  return weight;
}

// && and ||, and the searches built on them. One decisive operand settles the matter, even if
// another has failed, and whichever comes first.
class Vote {
 public:
  explicit Vote(bool decisive) : decisive_(decisive), result_(Value::of_bool(!decisive)) {}

  // Whether that settles it.
  bool add(Value operand) {
    const bool settles = operand.is(Kind::Bool) && operand.is_true() == decisive_;
    if (settles || (!operand.is(Kind::Bool) && !result_.is(Kind::Error))) {
      result_ = settles || operand.is(Kind::Error) ? std::move(operand)
                                                   : Value::error("no such overload");
    }
    return settles;
  }
  const Value& result() const { return result_; }

 private:
  bool decisive_;
  Value result_;
};

std::optional<Value> look_up(const Value& owner, const Value& key) {
  if (owner.is(Kind::Map) || owner.is(Kind::Device)) {
    if (const Value* found = owner.find(key)) return *found;
    if (owner.open) return Value::of_items(Kind::Map, {});
  } else if (owner.is(Kind::List) && key.is(Kind::Int)) {
    if (key.integer >= 0 && key.integer < std::ssize(*owner.items))
      return (*owner.items)[key.integer];
  }
  return std::nullopt;
}

class Evaluator {
 public:
  explicit Evaluator(const Value& device) : scope_{{"device", device}} {}

  Value value_of(const Expression& expression) {
    Value value = compute(expression);
    budget_.spend(weight_of(value));
    return value;
  }

 private:
  using Form = Expression::Form;

  Value compute(const Expression& expression) {
    const auto& operands = expression.operands;
    switch (expression.form) {
      case Form::Literal:
        return expression.value;
      case Form::Variable:
        return variable(expression.name);
      case Form::And:
      case Form::Or:
        return logical(expression);
      case Form::Conditional:
        return conditional(expression);
      case Form::Bind:
        return body_with(expression, value_of(operands[0]));
      case Form::All:
      case Form::Exists:
      case Form::ExistsOne:
        return search(expression);
      default:
        return strict(expression);
    }
  }

  Value variable(std::string_view name) const {
    std::size_t index = scope_.size() - 1;
    while (scope_.at(index).first != name) --index;
    return scope_[index].second;
  }

  Value logical(const Expression& expression) {
    Vote vote(expression.form == Form::Or);
    for (const Expression& operand : expression.operands) {
      if (vote.add(value_of(operand))) break;
    }
    return vote.result();
  }

  Value conditional(const Expression& expression) {
    Value test = value_of(expression.operands[0]);
    if (test.is(Kind::Error)) return test;
    if (!test.is(Kind::Bool)) return Value::error("no such overload");
    return value_of(expression.operands[test.is_true() ? 1 : 2]);
  }

  Value body_with(const Expression& expression, Value variable) {
    scope_.emplace_back(expression.name, std::move(variable));
    Value result = value_of(expression.operands[1]);
    scope_.pop_back();
    return result;
  }

  Value search(const Expression& expression) {
    Value range = value_of(expression.operands[0]);
    if (range.is(Kind::Error)) return range;
    if (!range.items) return Value::error("no such overload");
    Vote vote(expression.form == Form::Exists);
    int found = 0;
    for (std::size_t i = 0; i < range.items->size(); i += range.is(Kind::Map) ? 2 : 1) {
      Value answer = body_with(expression, (*range.items)[i]);
      if (expression.form == Form::ExistsOne) {
        if (!answer.is(Kind::Bool))
          return answer.is(Kind::Error) ? answer : Value::error("no such overload");
        found += answer.is_true() ? 1 : 0;
      } else if (vote.add(std::move(answer))) {
        break;
      }
    }
    return expression.form == Form::ExistsOne ? Value::of_bool(found == 1) : vote.result();
  }

  // The forms that need all of their operands, and fail if any does.
  Value strict(const Expression& expression) {
    std::vector<Value> values;
    for (const Expression& operand : expression.operands) {
      values.push_back(value_of(operand));
      if (values.back().is(Kind::Error)) return values.back();
      // Its default is not evaluated unless it is needed.
      if (expression.name == "orValue" && expression.form == Form::Method &&
          values[0].is(Kind::Optional) && !values[0].items->empty()) {
        return values[0].items->front();
      }
    }
    switch (expression.form) {
      case Form::List:
        return Value::of_items(Kind::List, std::move(values));
      case Form::Map:
        return Value::of_items(Kind::Map, std::move(values));
      case Form::Member:
      case Form::Index:
      case Form::Has:
        return select(expression, values[0], values[1]);
      default:
        return call_overload(expression, values, budget_);
    }
  }

  static Value select(const Expression& expression, const Value& owner, const Value& key) {
    const bool from_optional = owner.is(Kind::Optional);
    std::optional<Value> found;
    if (!from_optional || !owner.items->empty()) {
      found = look_up(from_optional ? owner.items->front() : owner, key);
    }
    if (expression.form == Form::Has) return Value::of_bool(found.has_value());
    if (from_optional || expression.optional) {
      return Value::of_items(Kind::Optional, found ? std::vector{*found} : std::vector<Value>());
    }
    if (found) return *found;
    return Value::error(cat(owner.is(Kind::List) ? "index out of bounds: " : "no such key: ",
                            key.is(Kind::Int) ? cat(key.integer) : key.text));
  }

  std::vector<std::pair<std::string_view, Value>> scope_;
  Budget budget_;
};

}  // namespace

Value evaluate(const Expression& selector, const Value& device) {
  Value result = Evaluator(device).value_of(selector);
  if (result.is(Kind::Bool) || result.is(Kind::Error)) return result;
  const std::string_view type = name_of(result.kind);
  return Value::error(cat("CEL result of type ", type, " could not be converted to bool: ",
                          result.is(Kind::String)
                              ? "unsupported native conversion from string to 'bool'"
                              : cat("unsupported type conversion from '", type, "' to bool")));
}

}  // namespace schedscope::cel
