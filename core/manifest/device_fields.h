#pragma once

// What the decoders of resource.k8s.io share.

#include "api/devices.h"
#include "manifest/field.h"

namespace schedscope {

std::vector<DeviceSelector> decode_device_selectors(const Field& list);
// An attribute's or a capacity's name, as its domain (`domain` if none is written) and the rest.
std::pair<Symbol, Symbol> decode_property_name(std::string_view text, const Field& place,
                                               Symbol domain);
// Refuses an object that the release does not serve, and an unknown field at its top.
void check_device_object(const Field& root, std::string_view known);
// The items of a list that may hold at most `most`.
std::vector<Field> at_most(std::size_t most, const Field& list);
// Asks for exactly one of `keys`, which are separated by spaces.
Reason exactly_one_of(std::string_view keys);
// A map of quantities.
ResourceList decode_device_amounts(const Field& map);
// Absent for None, which keeps no request from a device.
std::optional<TaintEffect> decode_device_effect(const Field& effect);
// Of a device, or of the result of an allocation.
BindingConditions decode_binding_conditions(const Field& owner);

}  // namespace schedscope
