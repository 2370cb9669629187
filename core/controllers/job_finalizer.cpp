// A Job's pod from a cluster has a finalizer that holds it until its ending has been counted.
// This removes it. Upstream: a part of pkg/controller/job.

#include "controllers/ownership.h"
#include "controllers/workloads.h"

namespace schedscope {
namespace {

class JobFinalizerController : public Controller {
 public:
  JobFinalizerController() : Controller("workloads", "job-finalizer") {}

  void observe(const ControllerContext& context, const Change& change) const override {
    const Pod* pod = change.new_as<Pod>();
    if (pod && pod->has_finalizers && !is_active(*pod)) context.enqueue(pod->key);
  }

  void sync(const ControllerContext& context, const std::string& key) const override {
    const PodRef pod = context.objects().find<Pod>(key);
    if (!pod || !pod->has_finalizers || is_active(*pod)) return;
    remove_finalizer(context, *pod, "batch.kubernetes.io/job-tracking", Reason("Job.PodCounted"));
  }
};

}  // namespace

const Controller& job_finalizer_controller() {
  static const JobFinalizerController controller;
  return controller;
}

}  // namespace schedscope
