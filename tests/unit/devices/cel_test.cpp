#include <fstream>
#include <set>

#include "devices/drafts.h"

namespace schedscope::test {
namespace {

// "true", "false", "refused", "not modelled", or the error at run time.
std::string selector_outcome(const std::string& expression,
                             const Draft& offer = slice("p", "a", 1)) {
  Story story = one_claim(0, wants("a", selecting(expression)));
  story.cluster.at(2) = offer;
  story.settings =
      R"({"scheduler": {"podInitialBackoffSeconds": 3600, "podMaxBackoffSeconds": 3600}})";
  try {
    const Rig rig(story);
    if (rig.warnings().find("is not modelled") != std::string::npos) return "not modelled";
    if (rig.node_of("web") == "a") return "true";
    const std::string message = rig.message_of("web");
    const auto parts = split(message, "CEL runtime error: ");
    return parts.size() == 1 ? "false" : cat(parts[1]);
  } catch (const InputError&) {
    return "refused";
  }
}

std::string times(int count, std::string_view text) { return join(std::vector(count, text), ""); }

TEST_CASE("selectors come to what the real API server and scheduler made of them") {
  const std::set<std::string> not_modelled{
      "$.cores == 64u",
      R"($.model.matches("\\bSXM"))",
      R"($.model.matches("[[:digit:]]"))",
      "type($.cores) == int",
      R"($.firmware.isGreaterThan(semver("v1.9", true)))",
      "[1, 2].filter(n, n > 1).size() == 1",
      "[1, 2].map(n, n * 2) == [2, 4]",
      "sets.contains([1, 2], [1])",
      R"(duration("1s") < duration("2s"))",
      R"(b"a" == b"a")",
  };
  std::ifstream file(SCHEDSCOPE_RECORDINGS "/selectors.jsonl");
  std::string line;
  REQUIRE(std::getline(file, line));
  const Json setting = Json::parse(line);
  Draft offer = slice("p", "a", 0);
  offer.json["spec"]["driver"] = setting["driver"];
  offer.json["spec"]["devices"].push_back(setting["device"]);

  int cases = 0;
  for (; std::getline(file, line); ++cases) {
    const Json real = Json::parse(line);
    const std::string expression = real["expression"];
    const std::string brief =
        join(split(expression, R"(device.attributes["gpu.example.com"])"), "$");
    std::string expected = real.value("error", "refused");
    if (real.contains("matches")) expected = real["matches"].dump();
    if (not_modelled.contains(brief)) expected = "not modelled";
    CAPTURE(brief);
    CHECK(selector_outcome(expression, offer) == expected);
  }
  CHECK(cases > 200);
}

TEST_CASE("a refused selector is told with its place and a remedy") {
  const auto refusal_of = [](const std::string& expression) {
    return refusal(one_claim(1, wants("a", selecting(expression))));
  };
  CHECK(refusal_of("true &&\n device.driver = 'x'") ==
        "cluster[3].spec.devices.requests[0].exactly.selectors[0].cel.expression: ResourceClaim "
        "default/c: compilation failed at line 2, column 16 of the expression: there is no "
        "operator =; write ==");
  CHECK_THAT(refusal_of("device.capacity['g.io'].memory > quantity('1Gi')"),
             Catch::Contains("a.compareTo(quantity("));
  CHECK_THAT(refusal_of("device.driver.startswith('g')"),
             Catch::Contains("did you mean startsWith?"));
}

TEST_CASE("CEL that is not modelled is named, and matches no device") {
  const Rig rig(one_claim(1, wants("a", selecting("!isURL(device.driver)"))));
  CHECK_THAT(rig.warnings(), Catch::Contains("CEL with the function isURL() is not modelled"));
  CHECK(rig.node_of("web").empty());
}

TEST_CASE("a selector's depth, size and work are bounded") {
  CHECK(selector_outcome(times(1000, "false||") + "true") == "true");
  CHECK(selector_outcome(times(2000, "false||") + "true") == "refused");
  CHECK(selector_outcome(times(5000, "!") + "true") == "true");
  CHECK(selector_outcome(times(4000, "(") + "true" + times(4000, ")")) == "not modelled");
  CHECK(selector_outcome(times(4000, "1+") + "1 > 0") == "not modelled");
  CHECK(selector_outcome("''.matches('" + times(4000, "(") + times(4000, ")") + "')") ==
        "not modelled");
  CHECK(selector_outcome("'a'.matches('(((a{1000}){1000}){1000})')") == "not modelled");
  CHECK(selector_outcome("cel.bind(s, 'x', " + times(50, "cel.bind(s, s + s, ") + "s != ''" +
                         times(51, ")")) == "not modelled");
  CHECK(selector_outcome(times(30, "[1, 2, 3].all(n, ") + "true" + times(30, ")")) ==
        "not modelled");
}

TEST_CASE("a selector that is cut short anywhere is refused") {
  const std::string whole =
      R"(cel.bind(d, device.attributes['g.io'], d.?numa.orValue(0x1) in [0, -1] ? "\u0041".matches(r'[@-B]+') : {"a": .5e1}["a"] > 1))";
  CHECK(selector_outcome(whole) == "true");
  for (std::size_t length = 1; length < whole.size(); ++length) {
    const std::string prefix = whole.substr(0, length);
    CAPTURE(prefix);
    CHECK(selector_outcome(prefix) == "refused");
  }
}

TEST_CASE("a quantity that was not read exactly is used only where that cannot matter") {
  CHECK(selector_outcome("quantity('1Gi').isLessThan(quantity('1e30'))") == "true");
  CHECK(selector_outcome("quantity('1500m').asApproximateFloat() == 1.5") == "true");
  const char* const expression = GENERATE(
      "quantity('1e29').isLessThan(quantity('1e30'))", "quantity('1e29') == quantity('1e30')",
      "quantity('1e30').sub(1).isGreaterThan(quantity('1'))",
      "quantity('1e30').asApproximateFloat() > 1e29", "quantity('1u').asApproximateFloat() < 1e-4",
      "quantity('-1e30').asInteger() < 0");
  CAPTURE(expression);
  CHECK(selector_outcome(expression) == "not modelled");
}

}  // namespace
}  // namespace schedscope::test
