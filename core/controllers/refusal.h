#pragma once

#include "apiserver/api_server.h"

namespace schedscope {

inline ObjectName object_name(const Object& object) {
  return {object.kind, object.ns, cat(object.name())};
}

// The trace's record of an `apply` that the API server has refused.
RefusalRecord refusal_of(std::string_view manifest, const ObjectStore& objects, Symbol actor,
                         const InputError& error);

// What a real API server says when it refuses an owner's pod. Empty where its words are not known.
std::string real_refusal_of_pod(std::string_view manifest, const InputError& error);

}  // namespace schedscope
