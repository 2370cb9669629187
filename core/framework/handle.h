#pragma once

#include <set>
#include <vector>

#include "api/api_client.h"
#include "api/behaviour.h"
#include "base/rewindable.h"
#include "base/rng.h"
#include "base/state_by_type.h"
#include "base/warnings.h"
#include "cluster/cache.h"
#include "cluster/nominator.h"
#include "cluster/object_store.h"
#include "cluster/pod_group_states.h"
#include "cluster/provided_resources.h"
#include "framework/attempt_log.h"
#include "framework/metrics.h"
#include "framework/waiting_pods.h"
#include "trace/trace.h"

namespace schedscope {

// The part of the scheduler's state that the queue and the plugins share.
struct SharedState {
  Behaviour behaviour;
  Rewindable<Cache> cache;
  Nominator nominator;
  PodGroupStates pod_groups;
  WaitingPods waiting;
  std::set<Uid> preempting;         // Pods and groups whose victims are evicted in the background.
  std::vector<PodRef> to_activate;  // Plugins add pods here to send them straight to activeQ.
  StateByType plugin_state;         // What plugins keep from one cycle to the next.
  Rng rng;
  Metrics metrics;
  AttemptLog attempt_log;
  ProvidedResources provided_resources;
  UnixSeconds epoch = 0;  // The calendar's time at the start of the run.
};

// What a plugin can reach. It lasts for one call; a plugin must not keep it.
struct Handle {
  Millis now;
  SharedState& state;
  const ObjectStore& objects;
  ApiClient& api;
  Trace& trace;
  Warnings& warnings;

  const Behaviour& behaviour() const { return state.behaviour; }
  Millis wall_clock() const { return state.epoch * kSecond + now; }
  const Cache& cache() const { return state.cache; }
};

}  // namespace schedscope
