#include "plugins/priority_sort.h"

namespace schedscope {
namespace {

class PrioritySort : public Plugin {
 public:
  PrioritySort() : Plugin("PrioritySort", {Point::QueueSort}) {}

  std::int64_t rank(const Pod& pod) const override { return -std::int64_t{pod.priority()}; }
};

}  // namespace

std::unique_ptr<Plugin> make_priority_sort() { return std::make_unique<PrioritySort>(); }

}  // namespace schedscope
