// What the pod needs of a node: room, and its images.

#include "api/amounts_json.h"
#include "evidence/ideas.h"
#include "plugins/node_resources_fit.h"
#include "release/plugin_args.h"

namespace schedscope {

void write_request(JsonWriter& out, const Examination& exam) {
  write_breakdown(out, exam.pod());
  const auto* state = exam.score_state<FitScoreState>();
  if (!state) return;
  out.key("scoring").object([&] {
    out.field("strategy", name_of(state->strategy->type));
    out.key("resources").array(state->resources, [&](const ScoredResource& resource) {
      out.value(resource.name);
    });
  });
}

void write_room(JsonWriter& out, const Examination& exam, const NodeInfo& node) {
  const auto write_free = [&](Symbol name) {
    out.field(name, node.allocatable.get(name) - node.requested.get(name));
  };
  const auto* state = exam.filter_state<FitFilterState>("NodeResourcesFit");
  out.key("free").object([&] {
    write_free(kPods);
    for (const auto& [name, amount] : exam.pod().spec->request.exact) {
      if (!state || !state->leaves_to_devices(name, node.allocatable)) write_free(name);
    }
  });
  if (!state) return;
  const auto lacking = fits_request(*state, node);
  if (lacking.empty()) return;
  out.key("short").array(lacking, [&](const InsufficientResource& each) { out.value(each.name); });
}

void write_images(JsonWriter& out, const Examination& exam, const NodeInfo& node) {
  if (!exam.scores("ImageLocality")) return;
  std::vector<Symbol> present;
  for (const Symbol image : exam.pod().spec->images) {
    if (node.find_image(image) && std::ranges::count(present, image) == 0) present.push_back(image);
  }
  if (present.empty()) return;
  out.key("images").objects(present, [&](Symbol image) {
    out.field("name", image);
    out.field("size", node.find_image(image)->size);
  });
}

}  // namespace schedscope
