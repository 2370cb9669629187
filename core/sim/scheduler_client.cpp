#include "sim/scheduler_client.h"

#include <nlohmann/json.hpp>

namespace schedscope {

ApiResult SchedulerClient::bind(const Pod& pod, Symbol node) {
  if (const auto fault = faults_.strike(Fault::Kind::FailBind, pod)) return fault->failure;
  return server_.bind(pod, node);
}

ApiResult SchedulerClient::patch_status(const Pod& pod, const PodStatusPatch& patch) {
  return server_.update_pod(pod, [&](Pod& stored) {
    if (patch.condition) set_condition(stored.conditions, *patch.condition);
    stored.nominated_node = patch.nominated_node.value_or(stored.nominated_node);
  });
}

ApiResult SchedulerClient::delete_pod(const Pod& pod) {
  return if_still_there(pod, [&](const Object& stored) { server_.remove(caller_, stored, {}); });
}

ApiResult SchedulerClient::patch(const Object& object, std::string_view merge) {
  return if_still_there(
      object, [&](const Object& stored) { server_.patch(caller_, stored, parse_json(merge)); });
}

ApiResult SchedulerClient::create(std::string_view manifest) {
  require_full_engine();
  try {
    server_.apply(caller_, manifest);
  } catch (const InputError& refusal) {
    return ApiFailure{refusal.what()};
  }
  return std::nullopt;
}

ApiResult SchedulerClient::remove(const Object& object) {
  require_full_engine();
  return if_still_there(object, [&](const Object& stored) { server_.remove(caller_, stored, 0); });
}

ApiResult SchedulerClient::if_still_there(const Object& object,
                                          const std::function<void(const Object&)>& call) {
  const ObjectRef stored = server_.objects().find(object.kind, object.key);
  if (!stored || stored->uid != object.uid) return ApiFailure{cat(object.title(), " not found")};
  try {
    call(*stored);
  } catch (const InputError& refusal) {
    return ApiFailure{refusal.what()};
  }
  return std::nullopt;
}

}  // namespace schedscope
