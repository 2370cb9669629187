#pragma once

// The cloud provider: starts and stops the machines of node groups. A group's nodes are part of
// the cluster, so this works whichever controllers a scenario lists.

#include "autoscaler/fleet.h"

namespace schedscope {

const Controller& cloud_controller();

// `context` may be any controller's, for all of these.

// Makes the nodes that a new group starts with, at once.
void start_node_group(const ControllerContext& context, const NodeGroup& group);
// For a `size` that is written again, although the group may have been scaled since. A patch that
// states it resizes the group. A whole manifest must state it anyway, and so does not.
void restate_size(const ControllerContext& context, const NodeGroup& group);
void tell_of_kept_size(const ControllerContext& context, const NodeGroup& group);
// Asks for one more node, which comes after the boot time. Returns its name.
Symbol order_machine(const ControllerContext& context, Roster& roster, Symbol zone);
// Orders or retires nodes until the group has `size`, keeping its zones level.
void resize_node_group(const ControllerContext& context, Roster roster, std::int32_t size);
// Drains the node, and then deletes it.
void retire_node(const ControllerContext& context, const Node& node);

// The pods that must leave before the node can go.
std::vector<PodRef> pods_to_drain(const ControllerContext& context, Symbol node);

}  // namespace schedscope
