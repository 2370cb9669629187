#include "api/disk.h"

#include <algorithm>

namespace schedscope {

bool Disk::clashes_with(const Disk& other) const {
  if (!is_exclusive() || type != other.type || id != other.id) return false;
  if (type == Type::AwsEbs) return true;
  if (read_only && other.read_only) return false;
  return type != Type::Rbd ||
         std::ranges::find_first_of(monitors, other.monitors) != monitors.end();
}

}  // namespace schedscope
