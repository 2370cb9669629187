#pragma once

// The commands of a fix that deletes something. They first save each object and try its replacement
// on the API server, and only then act.

#include <nlohmann/json.hpp>

#include "api/pod.h"

namespace schedscope {

// A stored object, and how to get from it to one that can be created.
struct ObjectCopy {
  std::string_view kind;
  Symbol ns;
  std::string_view name;
  Json reset;   // A patch that takes away what the cluster gave it. Null if nothing must go.
  Json change;  // A patch, or null.
  // A JSON pointer to a field that was unset in the input. If it is set by now, the advice is
  // stale.
  std::string_view still_unset;
};

ObjectCopy copy_of(const Pod& pod, Json change = {});

class ShellScript {
 public:
  void save(std::string_view kind, Symbol ns, std::string_view name, const Json& reset = {});
  // Saves the object, and has the API server judge the copy without storing it.
  void check(const ObjectCopy& copy);
  // Checks the copy; and, among the acts, puts it in the object's place.
  void replace(const ObjectCopy& copy);
  // Runs only after all of the checks.
  void act(std::string command) { acts_.push_back(std::move(command)); }
  void append(const ShellScript& other);

  bool has_checks() const { return !checks_.empty(); }
  // One command of several lines, which stops at the first failure. It does so without `set -e` or
  // `exit`, which would end the shell that it is pasted into.
  std::string text() const;

 private:
  std::vector<std::string> checks_;
  std::vector<std::string> acts_;
};

// `patch` is strategic.
std::string patching_command(std::string_view target, const Json& patch);

}  // namespace schedscope
