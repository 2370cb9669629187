// NamespaceLifecycle: nothing new gets into a namespace that is being deleted.

#include "admission/plugins.h"

namespace schedscope {

void validate_namespace_lifecycle(const FinalRequest& request) {
  if (!request.its_namespace || !request.its_namespace->is_terminating()) return;
  const bool came_from_cluster = !request.object.given_uid.empty();
  if (request.old || came_from_cluster) return;
  throw InputError(Reason("NamespaceLifecycle.Terminating").with("namespace", request.object.ns),
                   {"metadata"});
}

}  // namespace schedscope
