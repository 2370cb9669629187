// The parsers of small languages.

#include "api/quantity.h"
#include "base/errors.h"
#include "base/sim_time.h"
#include "base/text.h"
#include "cel/expression.h"
#include "cel/pattern.h"
#include "cel/version.h"
#include "fuzz/targets.h"

namespace schedscope::fuzz {
namespace {

using cel::Kind;
using cel::Value;

Value map_of(Kind kind, std::initializer_list<std::pair<std::string_view, Value>> entries) {
  std::vector<Value> items;
  for (const auto& [key, value] : entries) items.insert(items.end(), {Value::of_text(key), value});
  return Value::of_items(kind, std::move(items));
}

// The device that the recorded selectors ask about.
Value recorded_device() {
  const auto in_domain = [](const Value& properties) {
    Value domains = map_of(Kind::Map, {{"gpu.example.com", properties}});
    domains.open = true;
    return domains;
  };
  const Value attributes =
      map_of(Kind::Map, {{"model", Value::of_text("A100-SXM4")},
                         {"cores", Value::of_int(64)},
                         {"shared", Value::of_bool(true)},
                         {"firmware", Value::of_text("1.10.3-rc.2", Kind::Version)}});
  const Value memory = Value::of_quantity(Quantity::of_units(40LL << 30), true);
  return map_of(Kind::Device, {{"driver", Value::of_text("gpu.example.com")},
                               {"attributes", in_domain(attributes)},
                               {"capacity", in_domain(map_of(Kind::Map, {{"memory", memory}}))}});
}

void check_expression(std::string_view source) {
  static const Value kDevice = recorded_device();
  const cel::Expression expression = cel::parse(source);
  cel::check_selector(expression);
  const Value result = cel::evaluate(expression, kDevice);
  require(result.is(Kind::Bool) || result.is(Kind::Error), "a selector gives a bool or an error");
  const Value opposite = cel::evaluate(cel::parse(cat("!(", source, "\n)")), kDevice);
  require(result.is(Kind::Error) ? opposite.is(Kind::Error) : opposite.integer != result.integer,
          "negation turns a selector's answer round");
}

void check_pattern(std::string_view source, std::string_view text) {
  cel::Budget budget;
  const bool found = cel::Pattern(source).is_found_in(text, budget);
  require(cel::Pattern(cat(source, '|', source)).is_found_in(text, budget) == found,
          "a choice between equal patterns matches what they do");
}

void check_versions(std::string_view a, std::string_view b) {
  if (!cel::version_fault(a).empty() || !cel::version_fault(b).empty()) return;
  require(cel::compare_versions(a, a) == 0, "a version equals itself");
  require(cel::compare_versions(a, b) == -cel::compare_versions(b, a), "versions are ordered");
  require(cel::version_number(a, 0) >= cel::version_number(b, 0) || cel::compare_versions(a, b) < 0,
          "the major number decides first");
}

template <class Check>
void unless_refused(std::string_view source, const Check& check) {
  try {
    check();
  } catch (const cel::Refusal& refusal) {
    require(!refusal.why.empty() && refusal.offset <= source.size(),
            "a refusal has a reason, and a place in the source");
  } catch (const cel::NotModelled& lack) {
    require(!lack.what.empty(), "what is not modelled is named");
  }
}

}  // namespace

void quantity(std::string_view text) {
  const auto amount = Quantity::parse(text);
  if (!amount) return;
  require(Quantity::parse(format_bytes(amount->units())) == Quantity::of_units(amount->units()),
          "bytes read back as they were written");
  require(Quantity::parse(format_millis(amount->millis())) == Quantity::of_millis(amount->millis()),
          "thousandths read back as they were written");
  if (text.starts_with('-') || text.starts_with('+')) return;
  require(Quantity::parse(cat('-', text)) == Quantity() - *amount, "a minus sign only negates");
  require(Quantity::parse(cat('0', text)) == amount, "a leading zero changes nothing");
  require(Quantity::of_units(amount->units()) >= *amount && amount->rounded_to_millis() >= *amount,
          "rounding goes up");
}

void time(std::string_view text) {
  if (const auto length = parse_duration(text)) {
    require(*length >= 0, "a duration is not negative");
    // Rounding up to a millisecond can take the longest of all past what Go's type holds.
    require(*length > INT64_MAX / 1'000'000 || parse_duration(format_duration(*length)) == length,
            "a duration reads back as it was written");
  }
  if (const auto moment = parse_timestamp(text)) {
    require(parse_timestamp(format_timestamp(*moment)) == moment,
            "a time reads back as it was written");
  }
}

// With a tab in it, the input is also a pattern and a text to search, and two versions.
void expression(std::string_view text) {
  unless_refused(text, [&] { check_expression(text); });
  const auto halves = split(text, "\t");
  if (halves.size() != 2) return;
  unless_refused(text, [&] { check_pattern(halves[0], halves[1]); });
  check_versions(halves[0], halves[1]);
}

}  // namespace schedscope::fuzz
