#pragma once

#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>

#include "base/catalogue.h"
#include "evidence/supposition.h"
#include "manifest/field.h"
#include "release/releases.h"
#include "sim/timeline.h"

namespace schedscope {

class LoadedCluster;
class PluginHost;
class Retelling;

// What an engine keeps from one request to the next. Callers choose the names.
struct Session {
  std::shared_ptr<PluginHost> host;
  Catalogue catalogue;
  std::map<std::string, std::shared_ptr<Timeline>> runs;
  std::shared_ptr<History> large_run;
  std::shared_ptr<Retelling> retelling;
  std::map<std::string, std::shared_ptr<LoadedCluster>> cases;
};

// The arguments of one operation.
class Request {
 public:
  Request(std::string text, Session& session);
  Request(const Request&) = delete;

  Field operator[](const char* argument) const { return arguments_[argument]; }
  Session& session() const { return session_; }

  // The argument `scenario` can be huge, so it stays a part of the request's text.
  const std::shared_ptr<const std::string>& text() const { return text_; }
  std::string_view scenario_text() const { return scenario_text_; }
  std::shared_ptr<const Scenario> scenario() const;

  // What the arguments `run` and `frame` name.
  std::string run_name() const;
  Timeline& run() const;
  std::size_t frame() const;
  const World& world() const { return run().world_at(frame()); }
  // Those of that world, narrowed by any of the arguments `kind`, `namespace` and `name`.
  std::vector<const Object*> objects() const;
  // The argument `suppose`.
  std::vector<SupposedPod> supposition() const;

 private:
  Session& session_;
  std::shared_ptr<const std::string> text_;
  std::string_view scenario_text_;
  Json json_ = Json::object();
  Behaviour behaviour_ = behaviour_of(default_release());
  Warnings warnings_;
  Document document_{json_, behaviour_, warnings_};
  Field arguments_{document_};
};

}  // namespace schedscope
