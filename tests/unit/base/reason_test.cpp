#include "base/reason.h"

#include "base/catalogue.h"
#include "base/json_writer.h"
#include "base/warnings.h"
#include "support/rig.h"

namespace schedscope::test {
namespace {

std::string said_as(const std::string& pattern, const Reason& reason) {
  return Catalogue(Catalogue::Entries{{std::string(reason.code()), pattern}}).sentence(reason);
}

Reason with_names(const std::vector<std::string>& names) {
  return Reason("Test.Names").with("names", names);
}

TEST_CASE("a reason is asked for its code and operands, and equals one with the same") {
  const auto port_in_use = [](int port) { return Reason("Test.PortInUse").with("port", port); };
  CHECK(port_in_use(80).is("Test.PortInUse"));
  CHECK_FALSE(port_in_use(80).is("Test.Port"));
  CHECK(port_in_use(80)["port"] == "80");
  CHECK(port_in_use(80)["node"].empty());
  CHECK(port_in_use(80) == port_in_use(80));
  CHECK_FALSE(port_in_use(80) == port_in_use(81));
  CHECK(Reason::verbatim("").empty());
}

TEST_CASE("the count chooses between singular and plural") {
  const Catalogue catalogue(
      Catalogue::Entries{{"Test.Pods.one", "one pod"}, {"Test.Pods.other", "{count} pods"}});
  const auto pods = [&](int count) {
    return catalogue.sentence(Reason("Test.Pods").with("count", count));
  };
  CHECK(pods(0) == "0 pods");
  CHECK(pods(1) == "one pod");
  CHECK(pods(11) == "11 pods");
}

TEST_CASE("a list is joined in the style that its sentence asks for") {
  const Reason three = with_names({"a", "b", "c"});
  CHECK(said_as("{names}", three) == "a, b, c");
  CHECK(said_as("{names:and}", three) == "a, b and c");
  CHECK(said_as("{names:or}", three) == "a, b or c");
  CHECK(said_as("{names:clauses}", three) == "a; b; c");
  CHECK(said_as("{names:sentences}", three) == "a b c");
  CHECK(said_as("{names:and}", with_names({"a"})) == "a");
  CHECK(said_as("[{names:and}]", with_names({})) == "[]");
}

TEST_CASE("a further sentence brings its space only if it is there") {
  const auto followed_by = [](const Reason& more) {
    return said_as("No.{more:then}", Reason("Test.No").with("more", more));
  };
  CHECK(followed_by(Reason::verbatim("Try again.")) == "No. Try again.");
  CHECK(followed_by(Reason()) == "No.");
}

TEST_CASE("braces that name no operand are text") {
  const Reason reason = Reason("Test.Example").with("cpu", 2);
  CHECK(said_as("write {cpu: 1} or {}", reason) == "write {cpu: 1} or {}");
  CHECK(said_as("{limits: {cpu: {cpu}}}", reason) == "{limits: {cpu: 2}}");
  CHECK(said_as("{cpu} {", reason) == "2 {");
}

TEST_CASE("the user's text is never read as a pattern") {
  const Reason inner = Reason("Input.DidYouMean").with("word", "{word}{subject}");
  CHECK(in_english(Reason("About.Object").with("subject", "{what}").with("what", inner)) ==
        R"({what}: Did you mean "{word}{subject}"?)");
  CHECK(said_as("{names:and}", with_names({"{next}", "{before}"})) == "{next} and {before}");
  CHECK(in_english(Reason::verbatim("{text}")) == "{text}");
}

TEST_CASE("long text in quotes is cut short, between characters") {
  const std::string start(299, 'a');
  CHECK(said_as("{text:quote}", Reason("Test.Long").with("text", start + "é")) ==
        cat('"', start, "...\""));
}

TEST_CASE("another catalogue rewords and reorders, and English fills its gaps") {
  const Catalogue spanish(Catalogue::Entries{{"About.Object", "{what} ({subject})"},
                                             {"List.And", "{before} y {next}"},
                                             {"Field.ExactlyOneOf", "elige entre {keys:and}"}});
  const Reason choice = Reason("Field.ExactlyOneOf").with("keys", split("a b c", " "));
  CHECK(spanish.sentence(Reason("About.Object").with("subject", "web").with("what", choice)) ==
        "elige entre a, b y c (web)");
  CHECK(spanish.sentence(Reason("Field.Required")) == "this field is required; add it");
  CHECK(spanish.sentence(Reason("Test.Missing")) == "Test.Missing");
}

TEST_CASE("a report has the sentence, and the data beside it") {
  const Reason choice = Reason("Field.ExactlyOneOf").with("keys", split("a b", " "));
  JsonWriter out;
  out.object([&] {
    out.reason_field("why", Reason("About.Field").with("path", "spec").with("what", choice));
    out.reason_field("message", Reason::verbatim("0/1 nodes"));
    out.reason_field("absent", Reason());
  });
  CHECK(parse_json(out.take()) == parse_json(R"({
    "why": "spec: give exactly one of a and b", "whyCode": "About.Field",
    "whyOperands": {
      "path": "spec", "what": {"code": "Field.ExactlyOneOf", "operands": {"keys": ["a", "b"]}}},
    "message": "0/1 nodes"})"));
}

TEST_CASE("a warning that several objects share is told once") {
  Warnings warnings;
  warnings.add("Pod a", Reason("Field.Ignored"));
  warnings.add("Pod b", Reason("Field.Ignored"));
  REQUIRE(warnings.reasons().size() == 1);
  CHECK(in_english(warnings.reasons().front()) ==
        "Pod a and others: this field is not known, and is ignored");
}

}  // namespace
}  // namespace schedscope::test
