// tests/catalogue/sentences.test.mjs holds the TypeScript to the same cases.

#include <fstream>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "base/catalogue.h"
#include "support/rig.h"

namespace schedscope::test {

TEST_CASE("the core makes the same sentences as the TypeScript") {
  using Names = std::vector<std::string>;
  std::string long_text = "a";
  for (int euros = 0; euros < 100; ++euros) long_text += "€";

  const auto cases =
      nlohmann::json::parse(std::ifstream(SCHEDSCOPE_RECORDINGS "/../catalogue/cases.json"));
  REQUIRE(!cases.empty());
  for (const auto& one : cases) {
    INFO(one.at("name").get<std::string>());
    const Reason reason = Reason("Test.Outer")
                              .with("count", one.at("count").get<int>())
                              .with("name", "a {count} $&")
                              .with("long", long_text)
                              .with("inner", Reason("Test.Inner").with("port", 80))
                              .with("none", Names{})
                              .with("one", Names{"x"})
                              .with("three", Names{"x", "y", "z"});
    const Catalogue catalogue(one.at("catalogue").get<Catalogue::Entries>());
    CHECK(catalogue.sentence(reason) == one.at("sentence").get<std::string>());
  }
}

}  // namespace schedscope::test
