#pragma once

#include <functional>
#include <map>
#include <memory>

#include "base/json_writer.h"
#include "manifest/field.h"

namespace schedscope {

class Case;
class PluginHost;
class World;

using Cases = std::map<std::string, std::shared_ptr<Case>, std::less<>>;

// What a case may be opened on: a scenario, which is a part of `text`, or else a frame of a run.
struct CaseSource {
  std::shared_ptr<const std::string> text;
  std::string_view scenario;
  PluginHost* host = nullptr;
  std::function<const World&()> world_at_frame;
};

// The operations of `web/src/engine/diagnosis.ts`: those whose request names a `case`.
void answer_for_case(JsonWriter& out, const Field& request, Cases& cases, const CaseSource& source);

}  // namespace schedscope
