#include "gangs/gang_drafts.h"

namespace schedscope::test {
namespace {

using Catch::Contains;

TEST_CASE("a release that does not serve a PodGroup says how to get one") {
  const auto on = [](const std::string& settings, const Draft& object) {
    return refusal({{object}, {}, settings});
  };
  CHECK_THAT(on(R"({"kubernetes": "1.34"})", gang("train", 2)), Contains(R"(kubernetes: "1.36")"));
  CHECK_THAT(on(R"({"kubernetes": "1.34"})", member("w0")), Contains(R"(kubernetes: "1.36")"));
  CHECK_THAT(on(R"({"kubernetes": "1.36"})", gang("train", 2)), Contains("GangScheduling: true"));
  CHECK_THAT(on(gangs_of_1_36(), beta_gang("train", 2)),
             Contains("use scheduling.k8s.io/v1alpha2"));
  CHECK_THAT(on(gangs_of_1_37(), gang("train", 2)), Contains("use scheduling.k8s.io/v1beta1"));
}

TEST_CASE("the gang API of 1.35 is refused by name") {
  const std::string settings =
      R"({"kubernetes": "1.35", "featureGates": {"GenericWorkload": true}})";
  const Draft workload = from_json(R"({"apiVersion": "scheduling.k8s.io/v1alpha1",
    "kind": "Workload", "metadata": {"name": "train"}, "spec": {"podGroups": []}})");
  CHECK_THAT(refusal({{workload}, {}, settings}), Contains("the gang API of 1.35"));
  CHECK_THAT(refusal({{pod("w0").spec(R"({"workloadRef": {"name": "train"}})")}, {}, settings}),
             Contains("spec.workloadRef: ") && Contains("the gang API of 1.35"));
}

TEST_CASE("the fields of a gate that is off are dropped, with a warning that names it") {
  const Rig alone({{node("a"), member("w0")}, {}, R"({"kubernetes": "1.36"})"});
  CHECK(alone.node_of("w0") == "a");
  CHECK_THAT(alone.warnings(), Contains("GenericWorkload: true"));

  const Rig rig(
      {{gang("train", 2).spec(R"({"disruptionMode": "PodGroup"})")}, {}, gangs_of_1_36()});
  CHECK_FALSE(rig.object("PodGroup", "default/train")["spec"].contains("disruptionMode"));
  CHECK_THAT(rig.warnings(), Contains("WorkloadAwarePreemption"));
}

TEST_CASE("a group has one policy, which 1.36 does not let change") {
  CHECK_THAT(
      refusal(
          {{gang("train", 2).spec(R"({"schedulingPolicy": {"basic": {}}})")}, {}, gangs_of_1_36()}),
      Contains("exactly one of basic and gang"));
  CHECK_THAT(refusal({{gang("train", 0)}, {}, gangs_of_1_36()}), Contains("minCount"));
  CHECK_THAT(refusal({{gang("train", 2)}, {apply(gang("train", 3))}, gangs_of_1_36()}),
             Contains("immutable"));
}

TEST_CASE("a group's template must exist, in whatever order the cluster gives them") {
  const Draft workload = from_json(R"({"apiVersion": "scheduling.k8s.io/v1alpha2",
    "kind": "Workload", "metadata": {"name": "job"}, "spec": {"podGroupTemplates": [
      {"name": "workers", "schedulingPolicy": {"gang": {"minCount": 2}}}]}})");
  const auto made_from = [](const char* name) {
    return gang("train", 2)
        .spec(cat(R"({"podGroupTemplateRef": {"workload": {"workloadName": "job",)",
                  R"("podGroupTemplateName": ")", name, R"("}}})"));
  };
  CHECK(refusal({{made_from("workers"), workload}, {}, gangs_of_1_36()}) == "accepted");
  CHECK_THAT(refusal({{made_from("workers")}, {}, gangs_of_1_36()}), Contains("no Workload job"));
  CHECK_THAT(refusal({{made_from("helpers"), workload}, {}, gangs_of_1_36()}),
             Contains("use one of workers"));
}

TEST_CASE("another project's PodGroup is only kept, and a step can still name it") {
  const Draft other = gang("train", 2).with(R"({"apiVersion": "scheduling.x-k8s.io/v1alpha1"})");
  const Rig rig({{other}, {remove("PodGroup", "train")}});
  CHECK_THAT(rig.warnings(), Contains("is not modelled"));
  CHECK(rig.column("object", "", "verb").back() == "deleted");
}

}  // namespace
}  // namespace schedscope::test
