#include "plugins/default_binder.h"

namespace schedscope {
namespace {

class DefaultBinder : public Plugin {
 public:
  DefaultBinder() : Plugin("DefaultBinder", {Point::Bind}) {}

  Status bind(Handle& handle, const Pod& pod) const override {
    const ApiResult failure = handle.api.bind(pod, pod.node_name);
    if (!failure) return Status::success();
    const bool tries_again = failure->retriable && handle.behaviour().bind_is_retried;
    return {tries_again ? Code::Wait : Code::Error, failure->message};
  }
};

}  // namespace

std::unique_ptr<Plugin> make_default_binder() { return std::make_unique<DefaultBinder>(); }

}  // namespace schedscope
