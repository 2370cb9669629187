#pragma once

#include "api/devices.h"

namespace schedscope {

// The extended resources that DeviceClasses provide, on the nodes that have none of their own.
//
// Like the real scheduler's table, it follows events and never looks at the other classes. So a
// class that lost a name to another does not get it when that one is deleted.
class ProvidedResources {
 public:
  void observe(const Change& change);

  // Null if no class provides it.
  const DeviceClass* class_of(Symbol resource) const;
  // Those of which the request asks for some.
  std::vector<Symbol> among(const Resources& request) const {
    return classes_.empty() ? std::vector<Symbol>() : find_among(request);
  }

 private:
  std::vector<Symbol> find_among(const Resources& request) const;
  void forget(const DeviceClass& device_class);

  std::vector<std::pair<Symbol, DeviceClassRef>> classes_;
};

}  // namespace schedscope
