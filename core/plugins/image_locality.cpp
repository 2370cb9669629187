#include "plugins/image_locality.h"

#include "framework/cycle.h"
#include "plugins/score_math.h"

namespace schedscope {
namespace {

class ImageLocality : public Plugin {
 public:
  ImageLocality() : Plugin("ImageLocality", {Point::Score}) {}

  // The rule: the more bytes of the pod's images a node has already, the sooner the pod starts.
  ScoreResult score(const Cycle& cycle, const NodeInfo& node) const override {
    constexpr std::int64_t kMebibyte = std::int64_t{1024} * 1024;
    const PodSpec& pod = *cycle.pod.spec;
    const std::int64_t expected_images =
        cycle.handle.behaviour().image_volumes_raise_locality_ceiling ? std::ssize(pod.images)
                                                                      : std::ssize(pod.containers);
    // Most images are between these sizes. Less scores 0, and more scores 100.
    const std::int64_t least = 23 * kMebibyte;
    const std::int64_t most = 1000 * kMebibyte * expected_images;
    const auto all_nodes = static_cast<double>(cycle.handle.cache().nodes().size());
    std::int64_t sum = 0;
    for (const Symbol name : pod.images) {
      const ImageState* image = node.find_image(name);
      if (!image) continue;
      // A rare image counts for less, or all replicas would crowd onto the nodes that have it.
      const double worth = static_cast<double>(image->size) * (image->nodes / all_nodes);
      sum += static_cast<std::int64_t>(std::clamp(worth, 0.0, static_cast<double>(most - sum)));
    }
    return {percent(std::max(sum, least) - least, most - least)};
  }
};

}  // namespace

std::unique_ptr<Plugin> make_image_locality() { return std::make_unique<ImageLocality>(); }

}  // namespace schedscope
