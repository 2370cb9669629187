#include "cluster/provided_resources.h"

namespace schedscope {
namespace {

bool takes_name_from(const DeviceClass& comer, const DeviceClass& holder) {
  return comer.created == holder.created ? comer.key < holder.key : comer.created > holder.created;
}

}  // namespace

void ProvidedResources::observe(const Change& change) {
  require_full_engine();
  const DeviceClassRef comer = as<DeviceClass>(change.after);
  const DeviceClass* holder = comer ? class_of(comer->extended_resource) : nullptr;
  if (holder && !takes_name_from(*comer, *holder)) return;
  if (change.before) forget(*change.old_as<DeviceClass>());
  if (!comer) return;
  forget(*comer);
  classes_.emplace_back(comer->implicit_resource(), comer);
  if (!comer->extended_resource.empty()) classes_.emplace_back(comer->extended_resource, comer);
}

const DeviceClass* ProvidedResources::class_of(Symbol resource) const {
  for (const auto& [name, device_class] : classes_) {
    if (name == resource) return device_class.get();
  }
  return nullptr;
}

std::vector<Symbol> ProvidedResources::find_among(const Resources& request) const {
  std::vector<Symbol> provided;
  for (const auto& [name, amount] : request.scalars) {
    if (amount > 0 && class_of(name)) provided.push_back(name);
  }
  return provided;
}

void ProvidedResources::forget(const DeviceClass& device_class) {
  std::erase_if(classes_, [&](const auto& entry) {
    return entry.first == device_class.extended_resource ||
           entry.first == device_class.implicit_resource();
  });
}

}  // namespace schedscope
