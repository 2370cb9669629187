#include "plugins/devices/dynamic_resources.h"

#include "framework/cycle.h"

namespace schedscope {
namespace {

class DynamicResources : public Plugin {
 public:
  DynamicResources()
      : Plugin("DynamicResources", {Point::PreEnqueue, Point::PreFilter, Point::Filter,
                                    Point::PostFilter, Point::Reserve, Point::PreBind}) {}

  PreFilterResult pre_filter(Cycle&) override { return {Status::skip()}; }

  PostFilterResult post_filter(Cycle& cycle, const Diagnosis&) override {
    // It looks for the state that its PreFilter writes, which an earlier refusal prevents.
    if (!cycle.was_pre_filtered(*this)) return {Status::error("not found")};
    return {Status::unschedulable("no new claims to deallocate")};
  }

  std::optional<std::vector<Subscription>> subscriptions(const Behaviour& behaviour) override {
    using namespace action;
    return {{on_node(behaviour, kAdd | kUpdateNodeLabel | kUpdateNodeAllocatable)}};
  }
};

}  // namespace

std::unique_ptr<Plugin> make_dynamic_resources() { return std::make_unique<DynamicResources>(); }

}  // namespace schedscope
