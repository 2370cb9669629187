#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "api/pod.h"

namespace schedscope {

struct ApiFailure {
  std::string message;
  // An internal error, an unavailable service or a refused connection.
  bool retriable = false;
};

// Empty on success.
using ApiResult = std::optional<ApiFailure>;

struct PodStatusPatch {
  std::optional<Condition> condition;
  std::optional<Symbol> nominated_node;  // "" clears it.
};

// The scheduler's writes. Each is stored at once, and its event is handled after the caller
// returns.
class ApiClient {
 public:
  virtual ~ApiClient() = default;

  virtual ApiResult bind(const Pod& pod, Symbol node) = 0;
  virtual ApiResult patch_status(const Pod& pod, const PodStatusPatch& patch) = 0;
  // With the pod's own grace period.
  virtual ApiResult delete_pod(const Pod& pod) = 0;
  // A JSON merge patch, status included, as one update.
  virtual ApiResult patch(const Object& object, std::string_view merge) = 0;
  virtual ApiResult create(std::string_view manifest) = 0;
  virtual ApiResult remove(const Object& object) = 0;
};

// For cycles that are only tried: every write succeeds, and none is made.
class DryRunClient : public ApiClient {
 public:
  ApiResult bind(const Pod&, Symbol) override { return {}; }
  ApiResult patch_status(const Pod&, const PodStatusPatch&) override { return {}; }
  ApiResult delete_pod(const Pod&) override { return {}; }
  ApiResult patch(const Object&, std::string_view) override { return {}; }
  ApiResult create(std::string_view) override { return {}; }
  ApiResult remove(const Object&) override { return {}; }
};

}  // namespace schedscope
