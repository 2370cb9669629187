#pragma once

// The parts of the evidence, by file. Each writes fields: those that take a node write that node's,
// and the others the pod's. None reports on a plugin that the profile has disabled.

#include "api/devices.h"
#include "base/json_writer.h"
#include "evidence/examination.h"

namespace schedscope {

// resources.cpp
void write_request(JsonWriter& out, const Examination& exam);
void write_room(JsonWriter& out, const Examination& exam, const NodeInfo& node);
void write_images(JsonWriter& out, const Examination& exam, const NodeInfo& node);

// node_terms.cpp
void write_node_terms(JsonWriter& out, const Examination& exam);
void write_terms_met(JsonWriter& out, const Examination& exam, const NodeInfo& node);
void write_required_features(JsonWriter& out, const Examination& exam);
void write_undeclared_features(JsonWriter& out, const Examination& exam, const NodeInfo& node);

// taints.cpp
// Whether TaintToleration could only repeat what NodeUnschedulable says of a cordoned node.
bool taints_only_repeat_cordon(const Examination& exam, const Node& node);
void write_tolerations(JsonWriter& out, const Examination& exam);
void write_taint_answers(JsonWriter& out, const Examination& exam, const NodeInfo& node);

// pod_terms.cpp
void write_pod_terms(JsonWriter& out, const Examination& exam);

// spread.cpp
void write_spread(JsonWriter& out, const Examination& exam);

// ports.cpp
void write_host_ports(JsonWriter& out, const Examination& exam);
void write_ports_in_use(JsonWriter& out, const Examination& exam, const NodeInfo& node);

// volumes.cpp
void write_volume_claims(JsonWriter& out, const Examination& exam);
void write_attachments(JsonWriter& out, const Examination& exam, const NodeInfo& node);

// device_requests.cpp
bool shows_devices(const Examination& exam);
void write_device_requests(JsonWriter& out, const Examination& exam);

// devices.cpp
struct DeviceHolder {
  Allocation::Result result;
  const ResourceClaim* claim = nullptr;
  Uid promised_to = 0;  // The pod, until PreBind has written the claim.
};
using DeviceHolders = std::vector<DeviceHolder>;
DeviceHolders device_holders(const Examination& exam);
void write_devices(JsonWriter& out, const Examination& exam, const NodeInfo& node,
                   const DeviceHolders& holders);

// preemption.cpp
void write_preemption_policy(JsonWriter& out, const Examination& exam);
void write_preemption_chances(JsonWriter& out, const Examination& exam, const NodeInfo& node,
                              std::span<const Rejection> rejections);

// evidence.cpp
// The placed pods that a selector would take, but for their namespace.
void write_other_namespaces(JsonWriter& out, const Examination& exam,
                            const std::function<bool(const Pod&)>& is_left_out);

// evidence.cpp. These are values, and not fields.
void write_rejections(JsonWriter& out, std::span<const Rejection> rejections);
void write_pod_keys(JsonWriter& out, std::span<const PodRef> pods);
// In kubectl's notation: "app=web".
std::string selector_text(const Selector& selector);

}  // namespace schedscope
