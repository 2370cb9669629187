#include "scheduler/trial.h"

#include "support/rig.h"

namespace schedscope::test {
namespace {

// No profile has this name, so the pod stays for a trial to place.
Draft left_alone(const Draft& pod) { return pod.spec(R"({"schedulerName": "nobody"})"); }

const Pod& pod_in(const Rig& rig, const std::string& name) {
  return *rig.world().objects().find<Pod>("default/" + name);
}

Trial trial_in(const Rig& rig) {
  return {rig.world().scheduler(), rig.world().objects(), rig.world().now()};
}

NodeRef imagined(const Draft& node) {
  return Rig({{node}}).world().objects().find<Node>(
      node.json["metadata"]["name"].get<std::string>());
}

TEST_CASE("a trial tells whether a pod would fit an imagined node") {
  const Rig rig({{node("a", "1"), left_alone(pod("web", "3"))}});
  Trial trial = trial_in(rig);
  trial.add_node(imagined(node("small", "2")));
  trial.add_node(imagined(node("large", "4")));
  CHECK(trial.why_not_on(pod_in(rig, "web"), Symbol("small")).value().plugin == "NodeResourcesFit");
  CHECK_FALSE(trial.why_not_on(pod_in(rig, "web"), Symbol("large")));
  CHECK(rig.world().scheduler().state().cache.find_node(Symbol("large")) == nullptr);
}

TEST_CASE("each pod of a trial sees those before it, until the trial is reverted") {
  const Rig rig({{node("a", "3"), left_alone(pod("first", "2")), left_alone(pod("second", "2"))}});
  Trial trial = trial_in(rig);
  CHECK(trial.place(pod_in(rig, "first")).node == "a");
  CHECK(trial.place(pod_in(rig, "second")).failure.value().message ==
        "0/1 nodes are available: 1 Insufficient cpu.");
  trial.revert();
  CHECK(trial.place(pod_in(rig, "second")).node == "a");
}

TEST_CASE("a trial can do without a node or a pod, and gets both back") {
  const Rig rig(
      {{node("a", "2"), node("b", "1"), pod("old", "2").on("a"), left_alone(pod("web"))}});
  Trial trial = trial_in(rig);
  trial.remove_node(*rig.world().objects().find<Node>("b"));
  CHECK(trial.place(pod_in(rig, "web")).failure);
  trial.remove_pod(pod_in(rig, "old"));
  CHECK(trial.place(pod_in(rig, "web")).node == "a");
  trial.revert();
  CHECK(trial.place(pod_in(rig, "web")).node == "b");
}

TEST_CASE("two cycles keep their own state") {
  const Rig rig({{node("a", "2"), left_alone(pod("small", "1")), left_alone(pod("large", "3"))}});
  World world = rig.world();
  world.consult([&](Handle& handle) {
    const Profile& profile = world.scheduler().config().profiles.front();
    Cycle small(handle, profile, pod_in(rig, "small"));
    Cycle large(handle, profile, pod_in(rig, "large"));
    small.run_pre_filter_plugins();
    large.run_pre_filter_plugins();
    CHECK(small.run_filter_plugins(*handle.cache().nodes()[0]).status.is_success());
    CHECK(large.run_filter_plugins(*handle.cache().nodes()[0]).status.is_rejection());
  });
}

}  // namespace
}  // namespace schedscope::test
