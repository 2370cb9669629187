#include <fstream>

#include "fuzz/targets.h"
#include "support/rig.h"

namespace schedscope::test {
namespace {

TEST_CASE("each fuzzing target holds on its seeds, and on the inputs that once broke it") {
  for (const fuzz::Target& target : fuzz::kTargets) {
    std::ifstream file(cat(SCHEDSCOPE_FUZZ_CASES "/", target.name, ".txt"));
    int cases = 0;
    for (std::string input; std::getline(file, input); ++cases) {
      CAPTURE(target.name, input);
      CHECK_NOTHROW(target.check(input));
    }
    CHECK(cases > 0);
  }
}

}  // namespace
}  // namespace schedscope::test
