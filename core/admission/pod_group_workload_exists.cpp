// PodGroupWorkloadExists: a new PodGroup may name only a template that exists. 1.37 names it in
// another field, which is not checked.

#include "admission/plugins.h"
#include "api/pod_group.h"

namespace schedscope {

void admit_template_reference(const AdmissionRequest& request) {
  if (!request.is_for<PodGroup>() || !request.admits || request.old) return;
  const Field reference = request.root["spec"]["podGroupTemplateRef"]["workload"];
  const Field name = reference["workloadName"];
  const Field template_name = reference["podGroupTemplateName"];
  if (!name || !template_name || request.root.behaviour().pod_groups_are_beta) return;
  const auto workload = request.objects.find<GroupWorkload>(request.metadata.ns, name.text());
  if (!workload) name.fail(Reason("PodGroup.NoSuchWorkload").with("name", name.text()));
  if (workload->is_terminating()) {
    name.fail(Reason("PodGroup.WorkloadTerminating").with("name", name.text()));
  }
  if (std::ranges::count(workload->template_names, template_name.symbol()) > 0) return;
  template_name.fail(Reason("PodGroup.NoSuchTemplate")
                         .with("workload", name.text())
                         .with("name", template_name.text())
                         .with("known", workload->template_names));
}

}  // namespace schedscope
