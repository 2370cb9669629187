#include "release/releases.h"

#include "release/release_table.h"
#include "support/rig.h"

namespace schedscope::test {

TEST_CASE("a scenario that names no release means 1.34, whichever is the newest") {
  CHECK(default_release().name == "1.34");
  for (const ReleaseRow& row : kReleaseRows)
    CHECK_FALSE((row.is_recorded && is_newer_version(row.name, newest_recorded_release().name)));
}

TEST_CASE("a kubelet's version gets the newest release that is not newer, or else the oldest") {
  CHECK(nearest_release("v1.34.3-eks-1").name == "1.34");
  CHECK(nearest_release("v1.33.9").name == "1.33");
  CHECK(nearest_release("v1.99.0").name == "1.37");
  CHECK(nearest_release("v1.9.0").name == "1.32");
  CHECK(nearest_release("unknown").name == "1.32");
  CHECK(is_modelled_version("v1.32.3+k3s1"));
  CHECK_FALSE(is_modelled_version("v1.31.0"));
}

TEST_CASE("a behaviour holds within its range of releases, and while its gate is on") {
  Release older = nearest_release("1.32");
  CHECK(behaviour_of(older).taint_message_names_taint);
  CHECK_FALSE(behaviour_of(older).dynamic_resources);
  CHECK_FALSE(behaviour_of(default_release()).taint_message_names_taint);
  CHECK(behaviour_of(default_release()).dynamic_resources);

  CHECK(behaviour_of(older).queueing_hints);
  for (FeatureGate& gate : older.gates) gate.is_on = false;
  CHECK_FALSE(behaviour_of(older).queueing_hints);
}

// A flag without a row would be off in every release, and a misspelt gate never on.
TEST_CASE("every behaviour has a row, and every gate that a row names has one too") {
  Behaviour all;
  std::size_t flags = 0;
  for (const BehaviourRow& row : kBehaviourRows) {
    if (!std::exchange(all.*row.flag, true)) ++flags;
    CHECK((row.gate.empty() || std::ranges::count(kGateRows, row.gate, &GateRow::name) == 1));
  }
  CHECK(flags == sizeof(Behaviour) / sizeof(bool));
}

}  // namespace schedscope::test
