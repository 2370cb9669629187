#include "scripts.h"

namespace schedscope::test {
namespace {

// A plugin refuses the pod until a widget exists, which comes 100 ms later.
Rig waiting_for_widget(const char* point, const char* status, const char* events) {
  return Rig(
      {{node("a")},
       {apply(subject()).then_wait("100ms"), apply(widget())},
       scripted(cat("{\"", point, R"(": {"until": {"kind": "Widget", "name": "w"}, "status": ")",
                    status, "\"}", events, '}'),
                kOlderRelease)});
}

std::string on_widgets(const char* hint) {
  return cat(R"(, "events": [{"resource": "widgets.v1.example.com", "actions": ["Add"], "hint": ")",
             hint, "\"}]");
}

TEST_CASE("a Pending plugin's Queue skips backoff") {
  const std::string events = on_widgets("Queue");
  const Rig pending = waiting_for_widget("reserve", "Pending", events.c_str());
  CHECK(pending.column("requeue", "web", "event") == Json{"widgets.v1.example.comAdd"});
  CHECK(pending.column("requeue", "web", "queue") == Json{"Active"});
  CHECK(pending.node_of("web") == "a");
  CHECK(waiting_for_widget("reserve", "Unschedulable", events.c_str())
            .column("requeue", "web", "queue") == Json{"Backoff"});
}

TEST_CASE("a hint that fails counts as Queue") {
  const Rig failing = waiting_for_widget("filter", "Unschedulable", on_widgets("Error").c_str());
  CHECK(failing.answer("widgets.v1.example.comAdd", "web")["hints"][0]["answer"] == "Error");
  CHECK(failing.node_of("web") == "a");
  CHECK(waiting_for_widget("filter", "Unschedulable", on_widgets("QueueSkip").c_str())
            .queue_of("web") == "Unschedulable");
}

TEST_CASE("a kind that no plugin subscribes to is not even watched") {
  const Rig rig = waiting_for_widget("filter", "Unschedulable", R"(, "events": [])");
  CHECK(rig.records("event").empty());
  CHECK(rig.queue_of("web") == "Unschedulable");
  CHECK_THAT(rig.warnings(), Catch::Contains("Widget is not modelled"));
}

TEST_CASE("a gate of a custom plugin is lifted by that plugin's event") {
  const Rig rig = waiting_for_widget("preEnqueue", "Unschedulable", on_widgets("Queue").c_str());
  CHECK(rig.column("enqueue", "web", "queue") == Json{"Gated", "Active"});
  CHECK(rig.node_of("web") == "a");
}

TEST_CASE("a plugin that names no events gets all of them only if it can reject a pod") {
  const auto resources_for = [](Point point) {
    const auto make = [=](const Field&) {
      return std::make_unique<Plugin>("Test", std::initializer_list<Point>{point});
    };
    const auto scenario = Story{.plugins = {{Symbol("Test"), make}}}.scenario();
    const Profile& profile = scenario->scheduler->profiles.at(0);
    std::vector<Symbol> resources;
    for (const auto& [plugin, subscription] : profile.registrations) {
      if (plugin != profile.find(Symbol("Test"))) continue;
      CHECK(subscription.event.actions == action::kAll);
      resources.push_back(subscription.event.resource);
    }
    return resources;
  };
  for (const Point point :
       {Point::PreEnqueue, Point::PreFilter, Point::Filter, Point::Reserve, Point::Permit}) {
    CHECK(resources_for(point) == wildcard_resources());
  }
  for (const Point point : {Point::PostFilter, Point::PreScore, Point::Score, Point::PreBind,
                            Point::Bind, Point::PostBind}) {
    CHECK(resources_for(point).empty());
  }
}

TEST_CASE("a malformed custom resource name is an error") {
  CHECK_THAT(
      refusal({{}, {}, scripted(R"({"events": [{"resource": "widgets.v1"}]})")}),
      Catch::StartsWith("plugins[0].events[0].resource: \"widgets.v1\" is no event resource"));
}

// Notes each point as it is reached.
class Witness : public Plugin {
 public:
  explicit Witness(std::string& log)
      : Plugin("Witness",
               {Point::PreEnqueue, Point::PreFilter, Point::Filter, Point::PreScore, Point::Score,
                Point::Reserve, Point::Permit, Point::PreBind, Point::PostBind}),
        log_(log) {}

  Status pre_enqueue(Handle&, const Pod&) const override { return note("preEnqueue"); }
  PreFilterResult pre_filter(Cycle&) const override { return {note("preFilter")}; }
  Status filter(const Cycle&, const NodeInfo&) const override { return note("filter"); }
  Status pre_score(Cycle&, NodeSpan) const override { return note("preScore"); }
  ScoreResult score(const Cycle&, const NodeInfo&) const override { return {1, note("score")}; }
  Status reserve(Cycle&, const Pod&) const override { return note("reserve"); }
  void unreserve(Handle&, const Pod&) const override { note("unreserve"); }
  TimedStatus permit(Cycle&, const Pod&) const override { return {note("permit")}; }
  TimedStatus pre_bind(Handle&, const Pod&, Millis) const override { return {note("preBind")}; }
  void post_bind(Handle&, const Pod&) const override { note("postBind"); }

 private:
  Status note(const char* point) const {
    log_ += cat(point, ' ');
    return {};
  }

  std::string& log_;
};

TEST_CASE("the extension points run in order, and a failed binding is unreserved") {
  std::string log;
  const Rig rig(
      {{node("a"), node("b")},
       {from_json(R"({"fault": {"type": "FailBind"}})"), apply(pod("web"))},
       kLatestRelease,
       {{Symbol("Witness"), [&](const Field&) { return std::make_unique<Witness>(log); }}}});
  const std::string round =
      "preEnqueue preFilter filter filter preScore score score reserve permit preBind ";
  CHECK(log == round + "unreserve " + round + "postBind ");
}

}  // namespace
}  // namespace schedscope::test
