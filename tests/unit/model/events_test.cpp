#include "api/update_events.h"
#include "support/rig.h"

namespace schedscope::test {
namespace {

using namespace action;

TEST_CASE("a subscription matches by resource and by any shared action") {
  const Behaviour newer{.strict_event_masks = true};
  const ClusterEvent label_change{resource::kAssignedPod, kUpdatePodLabel};
  CHECK(ClusterEvent{resource::kPod, kAdd | kUpdatePodLabel}.matches(label_change, newer));
  CHECK(ClusterEvent{resource::kAny, kUpdate}.matches(label_change, newer));
  CHECK_FALSE(ClusterEvent{resource::kPod, kDelete}.matches(label_change, newer));
  CHECK_FALSE(ClusterEvent{resource::kNode, kAll}.matches(label_change, newer));
  CHECK_FALSE(ClusterEvent{resource::kPod, kAll}.matches(kUnschedulableTimeout, newer));
  CHECK(ClusterEvent{resource::kAny, kAll}.matches(kUnschedulableTimeout, newer));
}

TEST_CASE("only 1.34 wants a subscription to cover the event's whole mask") {
  const ClusterEvent any_update{resource::kAssignedPod, kUpdate};
  const ClusterEvent labels_only{resource::kPod, kUpdatePodLabel};
  CHECK_FALSE(labels_only.matches(any_update, {.strict_event_masks = true}));
  CHECK(labels_only.matches(any_update, {.strict_event_masks = false}));
}

TEST_CASE("one node update gives its events in a fixed order") {
  const Rig rig(
      {{node("a").cordoned()},
       {patch("Node", "a", R"({"metadata": {"labels": {"k": "v"}, "annotations": {"k": "v"}},
                     "spec": {"unschedulable": false, "taints": [{"key": "t", "effect": "NoSchedule"}]},
                     "status": {"allocatable": {"cpu": "8"}, "conditions": [{"type": "Ready", "status": "True"}]}})"),
        patch(
            "Node", "a",
            R"({"spec": {"unschedulable": true}, "status": {"allocatable": {"cpu": "8000m"}}})")}});
  CHECK(rig.column("event", "", "event") ==
        Json{"NodeUpdateNodeTaint", "NodeUpdateNodeLabel", "NodeUpdateNodeTaint",
             "NodeUpdateNodeAnnotation", "NodeUpdateNodeAllocatable", "NodeUpdateNodeCondition"});
}

TEST_CASE("deleting a placed pod is an update and then a delete") {
  const Rig rig({{node("a"), pod("web").on("a")}, {remove("Pod", "web")}});
  CHECK(rig.column("event", "", "event") == Json{"AssignedPodUpdate", "AssignedPodDelete"});
}

TEST_CASE("custom resources are named plural.version.group") {
  CHECK(is_event_resource(Symbol("widgets.v1.example.com")));
  CHECK(is_event_resource(resource::kStorageClass));
  for (const char* name : {"widgets.v1", "Widget", "widgets..example", "storage.k8s.io/Nonsense"}) {
    CHECK_FALSE(is_event_resource(Symbol(name)));
  }
}

}  // namespace
}  // namespace schedscope::test
