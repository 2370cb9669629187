#pragma once

// Each fills in what its kind adds to the metadata, from the object's root.

#include "api/node.h"
#include "api/policies.h"
#include "api/resource_quota.h"
#include "api/workloads.h"
#include "manifest/field.h"

namespace schedscope {

void decode(const Field& root, Node& node);
// Its spec and status alone, as a template has them.
void decode_node_fields(const Field& root, Node& node);

void decode(const Field& root, Namespace& ns);
void decode(const Field& root, PriorityClass& priority_class);
void decode(const Field& root, RuntimeClass& runtime_class);
void decode(const Field& root, LimitRange& range);
void decode(const Field& root, ResourceQuota& quota);
void decode(const Field& root, PodDisruptionBudget& budget);
void decode(const Field& root, CustomResourceDefinition& definition);

void decode(const Field& root, Service& service);
void decode(const Field& root, Deployment& deployment);
void decode(const Field& root, ReplicaSet& replica_set);
void decode(const Field& root, ReplicationController& controller);
void decode(const Field& root, StatefulSet& set);
void decode(const Field& root, DaemonSet& set);
void decode(const Field& root, Job& job);

// The top-level fields of most kinds.
inline constexpr std::string_view kUsualFields = "apiVersion kind metadata spec status";

}  // namespace schedscope
