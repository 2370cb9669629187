#include "evidence/evidence.h"

#include "evidence/ideas.h"
#include "trace/rejection_json.h"

namespace schedscope {
namespace {

void write_examination(JsonWriter& out, const Examination& exam) {
  out.field("pod", exam.pod().key);
  const Profile& profile = exam.cycle().profile;
  out.key("plugins").array(profile.at(Point::Filter),
                           [&](PluginIndex index) { out.value(profile.plugin(index).name()); });
  write_rejections(out.key("preFilter"), exam.pre_filter());
  write_request(out, exam);
  write_node_terms(out, exam);
  write_required_features(out, exam);
  write_tolerations(out, exam);
  write_pod_terms(out, exam);
  write_spread(out, exam);
  write_volume_claims(out, exam);
  write_device_requests(out, exam);
  write_host_ports(out, exam);
  write_preemption_policy(out, exam);

  const DeviceHolders holders = device_holders(exam);
  out.key("nodes").object([&] {
    for (const NodeInfo* node : exam.shown()) {
      const std::vector<PodRef> nominated = exam.cycle().nominated_ahead(*node);
      const std::vector<Rejection> rejections = exam.rejections_on(*node);
      NodeInfo crowded = *node;
      for (const PodRef& pod : nominated) crowded.add_pod(pod);
      out.key(node->name).object([&] {
        if (!rejections.empty()) write_rejections(out.key("rejections"), rejections);
        if (!nominated.empty()) write_pod_keys(out.key("nominated"), nominated);
        write_room(out, exam, crowded);
        write_images(out, exam, crowded);
        write_terms_met(out, exam, crowded);
        write_undeclared_features(out, exam, crowded);
        write_taint_answers(out, exam, crowded);
        write_ports_in_use(out, exam, crowded);
        write_attachments(out, exam, crowded);
        write_devices(out, exam, crowded, holders);
        write_preemption_chances(out, exam, *node, rejections);
      });
    }
  });
}

}  // namespace

void write_evidence(JsonWriter& out, const World& world, std::string_view pod_key,
                    std::span<const SupposedPod> supposed) {
  const PodRef pod = world.objects().find<Pod>(pod_key);
  const Profile* profile = pod ? world.scheduler().config().profile_for(*pod) : nullptr;
  if (!profile) {
    out.raw("null");
    return;
  }
  write_evidence(out, Examination(world, *profile, *pod, supposed));
}

void write_evidence(JsonWriter& out, const Examination& exam) {
  out.object([&] { write_examination(out, exam); });
}

void write_other_namespaces(JsonWriter& out, const Examination& exam,
                            const std::function<bool(const Pod&)>& is_left_out) {
  std::vector<PodRef> pods;
  for (const NodeInfo* node : exam.shown()) {
    for (const PodRef& other : node->pods) {
      if (is_left_out(*other)) pods.push_back(other);
    }
  }
  if (!pods.empty()) write_pod_keys(out.key("inOtherNamespaces"), pods);
}

void write_rejections(JsonWriter& out, std::span<const Rejection> rejections) {
  out.objects(rejections, [&](const Rejection& each) { write_rejection_fields(out, each); });
}

void write_pod_keys(JsonWriter& out, std::span<const PodRef> pods) {
  out.array(pods, [&](const PodRef& pod) { out.value(pod->key); });
}

std::string selector_text(const Selector& selector) {
  if (selector.is_absent()) return "<none>";
  const std::string_view braced = selector.id().view();
  return std::string(selector.matches_everything() ? braced : braced.substr(1, braced.size() - 2));
}

}  // namespace schedscope
