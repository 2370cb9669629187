#include "cel/library.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "base/text.h"
#include "cel/pattern.h"
#include "cel/version.h"

namespace schedscope::cel {
namespace {

constexpr auto kOperator = Expression::Form::Operator;
constexpr auto kFunction = Expression::Form::Function;
constexpr auto kMethod = Expression::Form::Method;

template <class T>
int sign_of_difference(const T& a, const T& b) {
  return (b < a) - (a < b);
}

Value compare(const Call& call) {
  const Value& a = call[0];
  const Value& b = call[1];
  int order = sign_of_difference(a.integer, b.integer);
  if (a.is(Kind::String)) order = sign_of_difference(a.text, b.text);
  if (a.is(Kind::Quantity)) order = compare_quantities(a.quantity, b.quantity);
  if (a.is(Kind::Version)) order = compare_versions(a.text, b.text);
  if (a.is(Kind::Double) || b.is(Kind::Double)) {
    if (std::isnan(a.real) || std::isnan(b.real))
      return Value::error("NaN values cannot be ordered");
    order = sign_of_difference(a.as_double(), b.as_double());
  }
  if (call.name == "compareTo") return Value::of_int(order);
  if (order == 0) return Value::of_bool(call.name.ends_with('='));
  return Value::of_bool((order < 0) == has_word("< <= isLessThan", call.name));
}

// Kubernetes' own types fail when they meet another in ==, yet != calls them different.
Value test_equality(const Call& call) {
  const bool same = equal(call[0], call[1]);
  if (call.name == "!=") return Value::of_bool(!same);
  const bool is_strict = call[0].is(Kind::Quantity) || call[0].is(Kind::Version);
  const bool fails = is_strict && !call[1].is(call[0].kind) && !call[1].is(Kind::Null);
  return fails ? Value::error("no such overload") : Value::of_bool(same);
}

Value test_membership(const Call& call) {
  if (call[1].is(Kind::Map)) return Value::of_bool(call[1].find(call[0]) != nullptr);
  return Value::of_bool(
      std::ranges::any_of(*call[1].items, [&](const Value& item) { return equal(call[0], item); }));
}

Value integer_arithmetic(const Call& call) {
  const __int128 a = call.operands.size() == 2 ? call[0].integer : 0;
  const __int128 b = call.operands.back().integer;
  const char op = call.name[0];
  if (b == 0 && op == '/') return Value::error("division by zero");
  if (b == 0 && op == '%') return Value::error("modulus by zero");
  const __int128 result = op == '+' ? a + b : op == '-' ? a - b : op == '*' ? a * b : a / b;
  if (result < INT64_MIN || result > INT64_MAX) return Value::error("integer overflow");
  return Value::of_int(static_cast<std::int64_t>(op == '%' ? a % b : result));
}

Value real_arithmetic(const Call& call) {
  const double a = call.operands.size() == 2 ? call[0].real : 0;
  const double b = call.operands.back().real;
  const char op = call.name[0];
  return Value::of_double(op == '+' ? a + b : op == '-' ? a - b : op == '*' ? a * b : a / b);
}

Value concatenate_lists(const Call& call) {
  std::vector<Value> items = *call[0].items;
  items.insert(items.end(), call[1].items->begin(), call[1].items->end());
  return Value::of_items(Kind::List, std::move(items));
}

// The offset of each character, and then of the end: CEL counts characters, not bytes.
std::vector<std::size_t> character_offsets(std::string_view text) {
  std::vector<std::size_t> offsets;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if ((static_cast<unsigned char>(text[i]) & 0xC0U) != 0x80U) offsets.push_back(i);
  }
  offsets.push_back(text.size());
  return offsets;
}

std::int64_t length_of(std::string_view text) { return std::ssize(character_offsets(text)) - 1; }

Value size_of(const Call& call) {
  if (call[0].is(Kind::String)) return Value::of_int(length_of(call[0].text));
  return Value::of_int(std::ssize(*call[0].items) / (call[0].is(Kind::Map) ? 2 : 1));
}

Value search_text(const Call& call) {
  const std::string_view text = call[0].text;
  const std::string_view part = call[1].text;
  if (call.name == "startsWith") return Value::of_bool(text.starts_with(part));
  if (call.name == "endsWith") return Value::of_bool(text.ends_with(part));
  const std::size_t at = text.find(part);
  if (call.name == "contains") return Value::of_bool(at != std::string_view::npos);
  return Value::of_int(at == std::string_view::npos ? -1 : length_of(text.substr(0, at)));
}

Value match_pattern(const Call& call) {
  try {
    return Value::of_bool(Pattern(call[1].text).is_found_in(call[0].text, call.budget));
  } catch (const Refusal& refusal) {
    return Value::error(cat("error parsing regexp: ", in_english(refusal.why)));
  }
}

Value change_case(const Call& call) {
  std::string text = call[0].text;
  for (char& letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    letter = static_cast<char>(call.name == "lowerAscii" ? std::tolower(code) : std::toupper(code));
  }
  return Value::of_text(text);
}

Value trim_text(const Call& call) {
  constexpr std::string_view kBlanks = " \t\n\v\f\r";
  std::string_view text = call[0].text;
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return Value::of_text(text.substr(0, text.find_last_not_of(kBlanks) + 1));
}

Value cut_text(const Call& call) {
  const auto offsets = character_offsets(call[0].text);
  const std::int64_t start = call[1].integer;
  const std::int64_t end = call.operands.size() == 3 ? call[2].integer : std::ssize(offsets) - 1;
  if (call.operands.size() == 3 && start > end) {
    return Value::error(cat("invalid substring range. start: ", start, ", end: ", end));
  }
  for (const std::int64_t index : {start, end}) {
    if (index < 0 || index >= std::ssize(offsets)) {
      return Value::error(cat("index out of range: ", index));
    }
  }
  return Value::of_text(call[0].text.substr(offsets[start], offsets[end] - offsets[start]));
}

Value split_or_replace(const Call& call) {
  if (call[1].text.empty())
    throw NotModelled{Reason("CelFeature.EmptySeparator").with("name", call.name)};
  const auto pieces = split(call[0].text, call[1].text);
  call.budget.spend(std::uint64_t{pieces.size()} * call.operands.back().text.size());
  if (call.name == "replace") return Value::of_text(join(pieces, call[2].text));
  std::vector<Value> items;
  items.reserve(pieces.size());
  for (const std::string_view piece : pieces) items.push_back(Value::of_text(piece));
  return Value::of_items(Kind::List, std::move(items));
}

Value convert(const Call& call) {
  const Value& from = call[0];
  if (name_of(from.kind) == call.name) return from;
  if (call.name == "double" && from.is(Kind::Int)) return Value::of_double(from.as_double());
  if (call.name == "string" && from.is(Kind::Int)) return Value::of_text(cat(from.integer));
  if (call.name == "string" && from.is(Kind::Bool)) {
    return Value::of_text(from.is_true() ? "true" : "false");
  }
  if (call.name == "int" && from.is(Kind::String)) {
    const auto number = parse_integer(from.text);
    return number ? Value::of_int(*number)
                  : Value::error("type conversion error from 'string' to 'int'");
  }
  throw NotModelled{
      Reason("CelFeature.Conversion").with("name", call.name).with("type", name_of(from.kind))};
}

Value read_quantity(const Call& call) {
  const std::string_view text = call[0].text;
  const auto amount = Quantity::parse(text);
  if (call.name == "isQuantity") return Value::of_bool(amount.has_value());
  if (!amount) {
    return Value::error(text.empty() ||
                                text.find_first_not_of("+-0123456789.eEinumkKMGTP") != text.npos
                            ? "quantities must match the regular expression "
                              "'^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'"
                            : "unable to parse quantity's suffix");
  }
  // It counts as an integer if its last digit alone would: 1.5k does, but 1.0 and 2000m do not.
  const std::size_t suffix = std::min(text.find_first_not_of("+-0123456789."), text.size());
  std::string last_digit(text.substr(0, suffix));
  std::ranges::replace_if(last_digit, [](char c) { return c != '.'; }, '0');
  const bool is_binary_fraction = text.ends_with('i') && last_digit.find('.') != text.npos;
  if (last_digit.ends_with('.')) last_digit.pop_back();
  if (!last_digit.empty()) last_digit.back() = '1';
  const auto step = Quantity::parse(cat(last_digit, text.substr(suffix)));
  return Value::of_quantity(*amount, step && step->is_whole() && !is_binary_fraction);
}

Value quantity_as_integer(const Call& call) {
  // From here up, Kubernetes' answer turns on the suffix that the quantity is stored with.
  if (std::max(call[0].quantity, Quantity() - call[0].quantity) >=
      Quantity::of_units(std::int64_t{100} << 40U)) {
    throw NotModelled{Reason("CelFeature.HugeInteger").with("name", call.name)};
  }
  if (call.name == "isInteger") return Value::of_bool(call[0].integral);
  return call[0].integral ? Value::of_int(call[0].quantity.units())
                          : Value::error("cannot convert value to integer");
}

Value quantity_as_double(const Call& call) {
  const Quantity amount = exactly(call[0].quantity);
  if (amount.is_whole()) return Value::of_double(static_cast<double>(amount.units()));
  if (Quantity::of_millis(amount.millis()) != amount) {
    throw NotModelled{Reason("CelFeature.FineFraction").with("name", call.name)};
  }
  return Value::of_double(static_cast<double>(amount.millis()) * 0.001);
}

Value quantity_arithmetic(const Call& call) {
  const bool takes_int = call[1].is(Kind::Int);
  const Quantity a = exactly(call[0].quantity);
  const Quantity b = takes_int ? Quantity::of_units(call[1].integer) : exactly(call[1].quantity);
  return Value::of_quantity(exactly(call.name == "add" ? a + b : a - b),
                            call[0].integral && (takes_int || call[1].integral));
}

Value read_version(const Call& call) {
  const std::string fault = version_fault(call[0].text);
  if (call.name == "isSemver") return Value::of_bool(fault.empty());
  return fault.empty() ? Value::of_text(call[0].text, Kind::Version) : Value::error(fault);
}

Value part_of_version(const Call& call) {
  const std::size_t position = call.name == "major" ? 0 : call.name == "minor" ? 1 : 2;
  return Value::of_int(version_number(call[0].text, position));
}

Value open_optional(const Call& call) {
  const std::vector<Value>& content = *call[0].items;
  if (call.name == "hasValue") return Value::of_bool(!content.empty());
  if (!content.empty()) return content[0];
  return call.name == "orValue" ? call[1] : Value::error("optional.none() dereference");
}

constexpr std::string_view kOrderings = "< <= > >=";

constexpr Overload kOverloads[] = {
    {kOperator, "== !=", "aa", 'b', test_equality},
    {kOperator, kOrderings, "ii", 'b', compare},
    {kOperator, kOrderings, "ss", 'b', compare},
    {kOperator, kOrderings, "bb", 'b', compare},
    {kOperator, kOrderings, "dd", 'b', compare},
    {kOperator, kOrderings, "id", 'b', compare},
    {kOperator, kOrderings, "di", 'b', compare},
    {kOperator, "in", "aL", 'b', test_membership},
    {kOperator, "in", "aM", 'b', test_membership},
    {kOperator, "!", "b", 'b', [](const Call& call) { return Value::of_bool(!call[0].is_true()); }},
    {kOperator, "-", "i", 'i', integer_arithmetic},
    {kOperator, "-", "d", 'd', real_arithmetic},
    {kOperator, "+ - * / %", "ii", 'i', integer_arithmetic},
    {kOperator, "+ - * /", "dd", 'd', real_arithmetic},
    {kOperator, "+", "LL", 'L', concatenate_lists},
    {kOperator, "+", "ss", 's',
     [](const Call& call) { return Value::of_text(call[0].text + call[1].text); }},

    {kFunction, "size", "s", 'i', size_of},
    {kFunction, "size", "L", 'i', size_of},
    {kFunction, "size", "M", 'i', size_of},
    {kMethod, "size", "s", 'i', size_of},
    {kMethod, "size", "L", 'i', size_of},
    {kMethod, "size", "M", 'i', size_of},
    {kFunction, "int", "a", 'i', convert},
    {kFunction, "double", "a", 'd', convert},
    {kFunction, "string", "a", 's', convert},

    {kMethod, "startsWith endsWith contains", "ss", 'b', search_text},
    {kMethod, "indexOf", "ss", 'i', search_text},
    {kMethod, "matches", "ss", 'b', match_pattern},
    {kFunction, "matches", "ss", 'b', match_pattern},
    {kMethod, "lowerAscii upperAscii", "s", 's', change_case},
    {kMethod, "trim", "s", 's', trim_text},
    {kMethod, "substring", "si", 's', cut_text},
    {kMethod, "substring", "sii", 's', cut_text},
    {kMethod, "split", "ss", 'L', split_or_replace},
    {kMethod, "replace", "sss", 's', split_or_replace},

    {kFunction, "quantity", "s", 'q', read_quantity},
    {kFunction, "isQuantity", "s", 'b', read_quantity},
    {kMethod, "compareTo", "qq", 'i', compare},
    {kMethod, "isGreaterThan isLessThan", "qq", 'b', compare},
    {kMethod, "add sub", "qq", 'q', quantity_arithmetic},
    {kMethod, "add sub", "qi", 'q', quantity_arithmetic},
    {kMethod, "isInteger", "q", 'b', quantity_as_integer},
    {kMethod, "asInteger", "q", 'i', quantity_as_integer},
    {kMethod, "asApproximateFloat", "q", 'd', quantity_as_double},
    {kFunction, "sign", "q", 'i',
     [](const Call& call) { return Value::of_int(sign_of_difference(call[0].quantity, {})); }},

    {kFunction, "semver", "s", 'v', read_version},
    {kFunction, "isSemver", "s", 'b', read_version},
    {kMethod, "compareTo", "vv", 'i', compare},
    {kMethod, "isGreaterThan isLessThan", "vv", 'b', compare},
    {kMethod, "major minor patch", "v", 'i', part_of_version},

    {kMethod, "hasValue", "O", 'b', open_optional},
    {kMethod, "value", "O", 'a', open_optional},
    {kMethod, "orValue", "Oa", 'a', open_optional},
};

// CEL words this in three ways, by how the function is built.
Value no_overload(const Expression& call, std::span<const Kind> kinds) {
  if (call.name == "size") return Value::error("no such overload: size");
  if (call.form == kOperator) {
    const bool suits_left = std::ranges::any_of(kOverloads, [&](const Overload& overload) {
      return overload.accepts(call, std::array{kinds[0], Kind::Any});
    });
    return Value::error(kinds.size() == 1 || suits_left
                            ? "no such overload"
                            : cat("no such overload: _", call.name, '_'));
  }
  if (has_word("startsWith endsWith contains matches", call.name)) {
    return Value::error("no such overload");
  }
  std::vector<std::string_view> names;
  for (const Kind kind : kinds) names.push_back(name_of(kind));
  return Value::error(cat("no such overload: ", call.name, '(', join(names, ", "), ')'));
}

}  // namespace

bool Overload::accepts(const Expression& call, std::span<const Kind> kinds) const {
  const auto suits = [](char letter, Kind kind) {
    return letter == 'a' || kind == Kind::Any || kind_of(letter) == kind;
  };
  return form == call.form && has_word(names, call.name) &&
         std::ranges::equal(operands, kinds, suits);
}

std::span<const Overload> overloads() { return kOverloads; }

Kind kind_of(char letter) {
  return static_cast<Kind>(std::string_view("anbidsqvLMO").find(letter));
}

Value call_overload(const Expression& call, std::span<const Value> operands, Budget& budget) {
  std::vector<Kind> kinds;
  for (const Value& operand : operands) kinds.push_back(operand.kind);
  for (const Overload& overload : kOverloads) {
    if (overload.accepts(call, kinds)) return overload.run({call.name, operands, budget});
  }
  return no_overload(call, kinds);
}

}  // namespace schedscope::cel
