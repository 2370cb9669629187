#include "plugins/image_locality.h"

#include "framework/cycle.h"
#include "framework/score_math.h"

namespace schedscope {
namespace {

class ImageLocality : public Plugin {
 public:
  ImageLocality() : Plugin("ImageLocality", {Point::Score}) {}

  bool is_indifferent(const Cycle& cycle) const override {
    return std::ranges::none_of(cycle.pod.spec->containers, [&](const Container& container) {
      return cycle.handle.cache().is_image_anywhere(container.image);
    });
  }

  Status score(Cycle& cycle, NodeSpan nodes, std::span<Score> scores) override {
    constexpr std::int64_t kMebibyte = std::int64_t{1024} * 1024;
    const Cache& cache = cycle.handle.cache();
    const auto& containers = cycle.pod.spec->containers;
    if (is_indifferent(cycle)) return score_each(nodes, scores, [](const NodeInfo&) { return 0; });
    const std::int64_t least = 23 * kMebibyte;
    const std::int64_t most = 1000 * kMebibyte * std::ssize(containers);
    const auto all_nodes = static_cast<double>(cache.nodes().size());
    return score_each(nodes, scores, [&](const NodeInfo& node) {
      std::int64_t sum = 0;
      for (const Container& container : containers) {
        const ImageState* image = node.find_image(container.image);
        if (!image) continue;
        // A rare image counts for less, or all replicas would crowd onto the nodes that have it.
        const double worth = static_cast<double>(image->size) * (image->nodes / all_nodes);
        sum += static_cast<std::int64_t>(std::clamp(worth, 0.0, static_cast<double>(most - sum)));
      }
      return percent(std::max(sum, least) - least, most - least);
    });
  }
};

}  // namespace

std::unique_ptr<Plugin> make_image_locality() { return std::make_unique<ImageLocality>(); }

}  // namespace schedscope
