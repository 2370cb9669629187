#include "apiserver/api_server.h"
#include "release/releases.h"
#include "support/rig.h"

namespace schedscope::test {
namespace {

// As a quota would, it counts what is stored.
void allow_two_pods(const FinalRequest& request) {
  if (request.object.kind != Pod::kKind || request.old) return;
  int pods = 0;
  request.objects.each_in<Pod>(request.object.ns, [&](const Pod&) { ++pods; });
  if (pods >= 2) throw InputError(Reason::verbatim("exceeded quota"));
}

// An API server with that check at the end of its chain.
struct ServerWithQuota {
  static std::vector<AdmissionPlugin> longer_chain() {
    std::vector chain(default_admission_chain().begin(), default_admission_chain().end());
    chain.push_back({.name = "TwoPods", .validate = allow_two_pods});
    return chain;
  }

  ObjectRef apply(const Draft& object) { return api.apply(user, object.json.dump()); }

  std::vector<AdmissionPlugin> chain = longer_chain();
  ApiServer api{behaviour_of(default_release()), 1, chain};
  Trace trace;
  Warnings warnings;
  Caller user{0, trace, warnings, kUserActor};
};

TEST_CASE("a check that joins the admission chain sees each replica, and what is stored") {
  ServerWithQuota server;
  const PodRef first = as<Pod>(server.apply(pod("web-1")));
  const PodRef second = as<Pod>(server.apply(pod("web-2")));
  REQUIRE(first->spec == second->spec);  // So the second one came through the cache.

  CHECK_THROWS_WITH(server.apply(pod("web-3")), "Pod default/web-3: exceeded quota");
  CHECK_NOTHROW(server.apply(pod("web-2").label("still", "mutable")));
  CHECK_NOTHROW(server.apply(pod("web-3").with(R"({"metadata": {"namespace": "other"}})")));

  server.api.remove(server.user, *first, 0);
  CHECK_NOTHROW(server.apply(pod("web-3")));
}

TEST_CASE("a refused pod is worth another try when something changes that a check reads") {
  const Symbol quota("ResourceQuota");
  std::vector chain = ServerWithQuota::longer_chain();
  for (const char* kind : {"PriorityClass", "RuntimeClass", "LimitRange"})
    CHECK(may_lift_refusal(chain, Symbol(kind)));
  for (const char* kind : {"Namespace", "Node", "Pod", "ResourceQuota"})
    CHECK_FALSE(may_lift_refusal(chain, Symbol(kind)));

  chain.back().reads = quota;
  CHECK(may_lift_refusal(chain, quota));
}

TEST_CASE("a refused manifest makes no namespace, removes nothing, and uses up no name") {
  const Draft unnamed = pod("").with(R"({"metadata": {"generateName": "web-"}})");
  ServerWithQuota server;
  server.apply(pod("old").with(R"({"metadata": {"uid": "1"}})"));
  server.api.take_changes();

  CHECK_THROWS(server.apply(
      unnamed.with(R"({"metadata": {"namespace": "new"}, "spec": {"priorityClassName": "x"}})")));
  CHECK_THROWS(server.apply(pod("old", "1GB").with(R"({"metadata": {"uid": "2"}})")));

  CHECK(server.api.take_changes().empty());
  CHECK(server.apply(unnamed)->key == ServerWithQuota().apply(unnamed)->key);
}

}  // namespace
}  // namespace schedscope::test
