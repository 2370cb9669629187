#include "api/instance_shapes.h"
#include "drafts.h"

namespace schedscope::test {

using Catch::Contains;

TEST_CASE("a group's nodes are there at the start, with no controller") {
  const Rig rig({{pod("web"), node_group("g", R"("size": 4, "zones": ["a", "b", "c"])")}});
  CHECK(nodes_in(rig) == "g-1/a g-2/b g-3/c g-4/a");
  CHECK(rig.records("attempt", "web").size() == 1);
  CHECK(rig.node_of("web").starts_with("g-"));
  const Json labels = rig.object("Node", "g-2")["metadata"]["labels"];
  CHECK(labels["kubernetes.io/hostname"] == "g-2");
  CHECK(labels["kubernetes.io/os"] == "linux");
  CHECK(labels["schedscope.dev/node-group"] == "g");
  CHECK(rig.object("NodeGroup", "g")["status"] ==
        parse_json(R"({"size": 4, "ready": 4, "booting": 0, "min": 4, "max": 4})"));
  CHECK(rig.warnings().empty());
}

TEST_CASE("a group counts the nodes that have its label, and takes no other's name") {
  const Rig rig({{node("g-1"), node("own").label("schedscope.dev/node-group", "g"),
                  node_group("g", R"("size": 2)")}});
  CHECK(nodes_in(rig) == "g-1 g-2 own");
}

TEST_CASE("steps make, resize and delete a group") {
  Story story{{pod("web")}, {apply(node_group("g", R"("size": 1, "zones": ["a", "b"])"))}};
  CHECK(Rig(story).node_of("web") == "g-1");

  story.steps.push_back(patch("NodeGroup", "g", R"({"spec": {"size": 3}})").then_wait("59s"));
  CHECK(nodes_in(Rig(story)) == "g-1/a");
  story.steps.push_back(wait("1s"));
  CHECK(nodes_in(Rig(story)) == "g-1/a g-2/b g-3/a");

  story.steps.push_back(patch("NodeGroup", "g", R"({"spec": {"size": 2}})"));
  CHECK(nodes_in(Rig(story)) == "g-1/a g-2/b");

  story.steps.push_back(remove("NodeGroup", "g"));
  CHECK(nodes_in(Rig(story)).empty());
}

TEST_CASE("a patch of the same size undoes a scale-up, and an apply says that it does not") {
  const Draft group = node_group("g", R"("size": 1, "max": 3)");
  const auto then = [&](const Draft& step) {
    return autoscale({group, deployment("web", 3, "3")}, {remove("Deployment", "web"), step});
  };
  CHECK(node_count(then(patch("NodeGroup", "g", R"({"spec": {"size": 1}})"))) == 1);
  CHECK(node_count(then(patch("NodeGroup", "g", R"({"spec": {"max": 4}})"))) == 3);
  const Rig applied = then(apply(group));
  CHECK(node_count(applied) == 3);
  CHECK(applied.records("notice").at(0)["messageCode"] == "Cloud.KeepsSize");
}

TEST_CASE("a group warns that it has no attach limit once a node has more disks than any may") {
  const Draft disks = from_json(R"({"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass",
      "metadata": {"name": "disk"}, "provisioner": "disk.example.com"})");
  const auto warnings_with = [&](int replicas) {
    const Draft db = workload("StatefulSet", "db", replicas).spec(R"({"volumeClaimTemplates": [{
        "metadata": {"name": "data"}, "spec": {"storageClassName": "disk",
        "accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}}]})");
    return autoscale({node_group("g", R"("size": 1)", "16"), disks, db}).warnings();
  };
  CHECK(warnings_with(4).empty());
  CHECK_THAT(warnings_with(5), Contains("no limit on attached disks"));
}

TEST_CASE("a shape has what its platform leaves for pods") {
  const auto allocatable = [](std::string_view name) {
    const Resources amounts = Resources::from(find_instance_shape(name)->allocatable());
    return cat(amounts.milli_cpu, "m ", amounts.memory >> 20, "Mi ", amounts.pods);
  };
  CHECK(allocatable("m5.large") == "1930m 6903Mi 29");
  CHECK(allocatable("e2-medium") == "940m 2833Mi 110");
  CHECK(allocatable("e2-standard-4") == "3920m 13325Mi 110");
  CHECK(allocatable("Standard_D8s_v5") == "7820m 27026Mi 250");

  const Rig rig({{node_group("g", R"("size": 1, "shape": "m7g.xlarge", "template": null)")
                      .spec(R"({"template": {"status": {"allocatable": {"pods": 110}}}})")}});
  const Json made = rig.object("Node", "g-1");
  CHECK(made["status"]["allocatable"]["cpu"] == "3920m");
  CHECK(made["status"]["allocatable"]["pods"] == 110);
  CHECK(made["metadata"]["labels"]["kubernetes.io/arch"] == "arm64");
  CHECK(made["metadata"]["labels"]["eks.amazonaws.com/nodegroup"] == "g");
}

TEST_CASE("a template's kubelet chooses the release") {
  const Rig rig(
      {{node_group("g", R"("size": 1)")
            .spec(R"({"template": {"status": {"nodeInfo": {"kubeletVersion": "v1.33.2"}}}})")},
       {},
       R"({"kubernetes": null})"});
  CHECK(rig.report()["release"]["name"] == "1.33");
}

TEST_CASE("a bad group is refused at its field") {
  const auto [spec, expected] = GENERATE(table<std::string, std::string>({
      {R"("max": 3)", "spec.size"},
      {R"("size": -1)", "spec.size"},
      {R"("size": 1.5)", "spec.size"},
      {R"("size": 1, "min": 2, "max": 3)", "size (1) is below min (2)"},
      {R"("size": 4, "max": 3)", "size (4) is above max (3)"},
      {R"("size": 3, "min": 5, "max": 2)", "min (5) is above max (2)"},
      {R"("size": 1, "max": 1000000)", "spec.max"},
      {R"("size": 1, "maks": 2)", "maks"},
      {R"("size": 1, "zones": ["a", "a"])", "spec.zones[1]"},
      {R"("size": 1, "zones": ["a b"])", "spec.zones[0]"},
      {R"("size": 1, "zones": "a")", "spec.zones"},
      {R"("size": 1, "shape": "m5.lage")", "Did you mean \"m5.large\""},
      {R"("size": 1, "bootTime": "1h")", "spec.bootTime"},
      {R"("size": 1, "template": null)", "how large its nodes are"},
      {R"("size": 1, "template": {"kind": "Pod"})", "spec.template.kind"},
      {R"("size": 0, "template": {"status": {"allocatable": {"cpu": "4x"}}})",
       "spec.template.status.allocatable.cpu"},
      {R"("size": 0, "template": {"spec": {"taints": [{"key": "a"}]}})",
       "spec.template.spec.taints[0].effect"},
      {R"("size": 1, "zones": ["a", "b"],
          "template": {"metadata": {"labels": {"topology.kubernetes.io/zone": "a"}}})",
       "spec.zones gives each node its zone"},
  }));
  CHECK_THAT(refusal({{node_group("g", spec)}}), Contains(expected));
}

TEST_CASE("a refused change leaves the group as it was") {
  const Rig rig(
      {{node_group("g", R"("size": 2, "max": 3)")},
       {patch("NodeGroup", "g", R"({"spec": {"size": 9}})").with(R"({"refused": true})")}});
  CHECK(nodes_in(rig) == "g-1 g-2");
  CHECK(rig.object("NodeGroup", "g")["spec"]["size"] == 2);
}

}  // namespace schedscope::test
