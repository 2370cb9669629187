#pragma once

#include "apiserver/api_server.h"
#include "scheduler/faults.h"

namespace schedscope {

// Connects the scheduler to the API server for one tick of the simulation.
class SchedulerClient : public ApiClient {
 public:
  SchedulerClient(ApiServer& server, Faults& faults, Caller caller)
      : server_(server), faults_(faults), caller_(std::move(caller)) {}

  ApiResult bind(const Pod& pod, Symbol node) override;
  ApiResult patch_status(const Pod& pod, const PodStatusPatch& patch) override;
  ApiResult delete_pod(const Pod& pod) override;
  ApiResult patch(const Object& object, std::string_view merge) override;
  ApiResult create(std::string_view manifest) override;
  ApiResult remove(const Object& object) override;

 private:
  ApiResult if_still_there(const Object& object, const std::function<void(const Object&)>& call);

  ApiServer& server_;
  Faults& faults_;
  Caller caller_;
};

}  // namespace schedscope
