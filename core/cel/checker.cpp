// The type check that the API server runs on a selector before it stores one.

#include <algorithm>

#include "base/text.h"
#include "cel/library.h"
#include "cel/pattern.h"

namespace schedscope::cel {
namespace {

// What Kubernetes' CEL has and ours lacks. Any other name is a mistake.
constexpr std::string_view kOtherFunctions =
    "bool bytes uint dyn type duration timestamp getDate getDayOfMonth getDayOfWeek getDayOfYear "
    "getFullYear getHours getMilliseconds getMinutes getMonth getSeconds map filter all exists "
    "existsOne transformList transformMap transformMapEntry optMap optFlatMap or first last "
    "unwrapOpt charAt format join lastIndexOf reverse find findAll isSorted sum min max distinct "
    "flatten slice sort sortBy url isURL getScheme getHost getHostname getPort getEscapedPath "
    "getQuery ip isIP cidr isCIDR family isUnspecified isLoopback isLinkLocalMulticast "
    "isLinkLocalUnicast isGlobalUnicast containsIP containsCIDR masked prefixLength validate";
// Ours has these, but not with every list of arguments.
constexpr std::string_view kPartialFunctions = "indexOf split replace semver isSemver";
constexpr std::string_view kOtherNames =
    "sets lists strings optional format ip google int uint double bool string bytes list map type "
    "null_type optional_type";

struct Type {
  Kind kind = Kind::Any;
  std::vector<Type> parameters;  // A list's or optional's content; a map's keys, then its values.

  static Type of(Kind kind) {
    const bool has_one = kind == Kind::List || kind == Kind::Optional;
    return {kind, std::vector<Type>(kind == Kind::Map ? 2 : has_one ? 1 : 0)};
  }
  static Type by_name(Type values) { return {Kind::Map, {{Kind::String}, std::move(values)}}; }

  bool can_be(const Type& other) const {
    if (kind == Kind::Any || other.kind == Kind::Any) return true;
    return kind == other.kind && std::ranges::equal(parameters, other.parameters, &Type::can_be);
  }
};

class Checker {
 public:
  explicit Checker(bool knows_shared_devices) : knows_shared_devices_(knows_shared_devices) {}

  void expect_bool(const Expression& expression) {
    const Type type = type_of(expression);
    if (type.can_be({Kind::Bool})) return;
    throw Refusal{Reason("Cel.NotABool").with("type", name_of(type.kind)), expression.offset};
  }

 private:
  using Form = Expression::Form;

  Type type_of(const Expression& expression) {
    const auto& operands = expression.operands;
    switch (expression.form) {
      case Form::Literal:
        return {expression.value.kind};
      case Form::Variable:
        return variable(expression);
      case Form::List:
        return {Kind::List, {common_type(operands, 0, 1)}};
      case Form::Map:
        return {Kind::Map, {common_type(operands, 0, 2), common_type(operands, 1, 2)}};
      case Form::Member:
      case Form::Index:
        return selection(expression);
      case Form::Has:
        selection(expression);
        return {Kind::Bool};
      case Form::And:
      case Form::Or:
        for (const Expression& operand : operands) expect_bool(operand);
        return {Kind::Bool};
      case Form::Conditional:
        return conditional(expression);
      case Form::Operator:
      case Form::Function:
      case Form::Method:
        return call(expression);
      default:
        return scoped(expression);
    }
  }

  Type variable(const Expression& use) const {
    for (std::size_t i = scope_.size(); i > 0; --i) {
      if (scope_[i - 1].first == use.name) return scope_[i - 1].second;
    }
    if (has_word(kOtherNames, use.name))
      throw NotModelled{Reason("CelFeature.Name").with("name", use.name)};
    throw Refusal{Reason("Cel.NoSuchVariable").with("name", use.name), use.offset};
  }

  static Type unify(const Type& a, const Type& b, const Expression& place) {
    if (a.can_be(b)) return a.kind == Kind::Any ? a : b;
    if (a.kind == b.kind)
      throw Refusal{Reason("Cel.MixedContents").with("type", name_of(a.kind)), place.offset};
    throw Refusal{
        Reason("Cel.MixedTypes").with("first", name_of(a.kind)).with("second", name_of(b.kind)),
        place.offset};
  }

  Type common_type(const std::vector<Expression>& items, std::size_t first, std::size_t stride) {
    Type common;
    for (std::size_t i = first; i < items.size(); i += stride) {
      const Type item = type_of(items[i]);
      if (!item.parameters.empty()) throw NotModelled{Reason("CelFeature.NestedLiteral")};
      common = i == first ? item : unify(common, item, items[i]);
    }
    return common;
  }

  Type conditional(const Expression& expression) {
    expect_bool(expression.operands[0]);
    const Type first = type_of(expression.operands[1]);
    return unify(first, type_of(expression.operands[2]), expression);
  }

  Type selection(const Expression& expression) {
    const Type owner = type_of(expression.operands[0]);
    const bool from_optional = owner.kind == Kind::Optional;
    Type member = member_of(from_optional ? owner.parameters[0] : owner, expression);
    return from_optional || expression.optional ? Type{Kind::Optional, {std::move(member)}}
                                                : member;
  }

  Type member_of(const Type& owner, const Expression& expression) {
    const Type key = type_of(expression.operands[1]);
    if (owner.kind == Kind::Any) return {};
    if (owner.kind == Kind::Device && expression.form != Form::Index) {
      if (expression.name == "driver") return {Kind::String};
      if (expression.name == "allowMultipleAllocations" && knows_shared_devices_)
        return {Kind::Bool};
      if (expression.name == "attributes") return Type::by_name(Type::by_name({}));
      if (expression.name == "capacity") return Type::by_name(Type::by_name({Kind::Quantity}));
      throw Refusal{Reason("Cel.NoSuchField").with("name", expression.name), expression.offset};
    }
    if (owner.kind == Kind::List && key.can_be({Kind::Int})) return owner.parameters[0];
    if (owner.kind == Kind::Map && key.can_be(owner.parameters[0])) return owner.parameters[1];
    throw Refusal{Reason("Cel.NoMembers").with("type", name_of(owner.kind)), expression.offset};
  }

  Type scoped(const Expression& expression) {
    Type subject = type_of(expression.operands[0]);
    Type result{Kind::Bool};
    if (expression.form == Form::Bind) {
      scope_.emplace_back(expression.name, std::move(subject));
      result = type_of(expression.operands[1]);
    } else if (subject.kind == Kind::List || subject.kind == Kind::Map) {
      scope_.emplace_back(expression.name, subject.parameters[0]);
      expect_bool(expression.operands[1]);
    } else {
      throw Refusal{Reason("Cel.NotSearchable"), expression.offset};
    }
    scope_.pop_back();
    return result;
  }

  Type call(const Expression& expression) {
    if (has_word(kOtherFunctions, expression.name)) {
      throw NotModelled{Reason("CelFeature.Function").with("name", expression.name)};
    }
    std::vector<Type> types;
    std::vector<Kind> kinds;
    for (const Expression& operand : expression.operands) {
      types.push_back(type_of(operand));
      kinds.push_back(types.back().kind);
    }
    std::optional<Kind> result;
    for (const Overload& overload : overloads()) {
      if (!overload.accepts(expression, kinds)) continue;
      const Kind kind = kind_of(overload.result);
      result = result.value_or(kind) == kind ? kind : Kind::Any;
    }
    if (!result || !contents_agree(expression, types)) refuse_call(expression, kinds);
    if (expression.name == "matches") check_pattern(expression.operands[1]);
    return Type::of(*result);
  }

  // What the table of overloads cannot say.
  static bool contents_agree(const Expression& call, const std::vector<Type>& types) {
    if (call.name == "in")
      return types[1].kind == Kind::Any || types[0].can_be(types[1].parameters[0]);
    if (call.name != "==" && call.name != "!=") return true;
    const Kind left = types[0].kind;
    if (call.name == "!=" && left == types[1].kind &&
        (left == Kind::Quantity || left == Kind::Version)) {
      throw Refusal{Reason("Cel.CostlyInequality"), call.offset};
    }
    return types[0].can_be(types[1]);
  }

  static void check_pattern(const Expression& pattern) {
    if (pattern.form != Form::Literal) return;
    try {
      const Pattern compiled(pattern.value.text);
    } catch (const Refusal& refusal) {
      throw Refusal{Reason("Cel.NotARegex").with("why", refusal.why), pattern.offset};
    }
  }

  [[noreturn]] static void refuse_call(const Expression& call, const std::vector<Kind>& kinds) {
    std::vector<std::string_view> known;
    for (const Overload& overload : overloads()) {
      for (const std::string_view name : split(overload.names, " ")) known.push_back(name);
    }
    if (std::ranges::count(known, call.name) == 0) {
      if (const auto closest = closest_word(call.name, known)) {
        throw Refusal{
            Reason("Cel.MisspeltFunction").with("name", call.name).with("closest", *closest),
            call.offset};
      }
      throw Refusal{Reason("Cel.NoSuchFunction").with("name", call.name), call.offset};
    }
    std::vector<std::string_view> names;
    names.reserve(kinds.size());
    for (const Kind kind : kinds) names.push_back(name_of(kind));
    const std::string types = cat('(', join(names, ", "), ')');
    if (has_word(kPartialFunctions, call.name))
      throw NotModelled{Reason::verbatim(cat(call.name, types))};
    throw Refusal{Reason("Cel.NoSuchOverload")
                      .with("name", call.name)
                      .with("types", types)
                      .with("remedy", Reason(remedy(kinds))),
                  call.offset};
  }

  static ReasonCode remedy(const std::vector<Kind>& kinds) {
    const auto involves = [&](Kind kind) { return std::ranges::count(kinds, kind) > 0; };
    if (involves(Kind::Quantity)) return "Cel.HowToCompareQuantities";
    if (involves(Kind::Version)) return "Cel.HowToCompareVersions";
    if (involves(Kind::Map)) return "Cel.HowToWriteAttributes";
    return "Cel.CheckTheTypes";
  }

  bool knows_shared_devices_;
  std::vector<std::pair<std::string_view, Type>> scope_{{"device", {Kind::Device}}};
};

}  // namespace

void check_selector(const Expression& selector, bool knows_shared_devices) {
  Checker(knows_shared_devices).expect_bool(selector);
}

}  // namespace schedscope::cel
