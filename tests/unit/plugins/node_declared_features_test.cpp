#include "plugins/drafts.h"

namespace schedscope::test {
namespace {

constexpr const char* kWithFeatures = R"({"kubernetes": "1.36"})";
constexpr const char* kDeclaresRestartAll =
    R"({"status": {"declaredFeatures": ["RestartAllContainersOnContainerExits"]}})";

Draft restarting(const std::string& name, const std::string& action = "RestartAllContainers") {
  Draft draft = pod(name);
  Json& container = draft.json["spec"]["containers"][0];
  container["restartPolicy"] = "Never";
  container["restartPolicyRules"][0] = {{"action", action}, {"exitCodes", {{"operator", "In"}}}};
  return draft;
}

TEST_CASE("only a pod that uses a new feature needs a node that declares it") {
  const Rig rig({{node("a"), restarting("all"), restarting("one", "Restart")}, {}, kWithFeatures});
  CHECK_THAT(rig.message_of("all"),
             Catch::Contains("1 node(s) didn't match Pod's required features"));
  CHECK(rig.node_of("one") == "a");
}

TEST_CASE("any change of a node's features wakes the pod, and a change of its labels does not") {
  const Rig rig({{node("a"), restarting("all")},
                 {patch("Node", "a", R"({"metadata": {"labels": {"new": "yes"}}})"),
                  patch("Node", "a", R"({"status": {"declaredFeatures": ["Other"]}})"),
                  patch("Node", "a", kDeclaresRestartAll)},
                 kWithFeatures});
  CHECK(wake_ups_of(rig, "all") ==
        Json::array({"NodeUpdateNodeDeclaredFeature", "NodeUpdateNodeDeclaredFeature"}));
  CHECK(rig.node_of("all") == "a");
}

TEST_CASE("a user namespace on the host's network is a feature too") {
  const Rig rig(
      {{node("a", "8").with(kDeclaresRestartAll),
        node("b").with(R"({"status": {"declaredFeatures": ["UserNamespacesHostNetworkSupport"]}})"),
        pod("web").spec(R"({"hostNetwork": true, "hostUsers": false})")},
       {},
       R"({"kubernetes": "1.36", "featureGates": {"UserNamespacesHostNetworkSupport": true}})"});
  CHECK(rig.node_of("web") == "b");
}

TEST_CASE("a kubelet refuses a pod that names it and needs what it does not declare") {
  const Rig rig({{node("a"), restarting("all").on("a")},
                 {},
                 R"({"kubernetes": "1.36", "controllers": ["kubelet"]})"});
  CHECK(rig.object("Pod", "default/all")["status"]["reason"] == "PodFeatureUnsupported");
}

}  // namespace
}  // namespace schedscope::test
