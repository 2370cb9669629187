#pragma once

#include <map>
#include <string>

#include "manifest/json_slices.h"

namespace schedscope {

// Replaces the names in manifests. Equal names get equal aliases wherever they stand, so selectors
// and references keep their meaning. Kubernetes' own words, numbers and quantities stay.
class Aliases {
 public:
  // Gives the name an alias such as "node-1", unless it has one.
  const std::string& alias_of(const std::string& name, std::string_view stem = "name");
  // Makes `name`, which Kubernetes derives from others, follow their aliases.
  void derive(const std::string& name, std::string alias) { aliases_[name] = std::move(alias); }
  void replace_in(Json& manifest) { replace(manifest, "", ""); }

 private:
  void replace(Json& value, std::string_view field, std::string_view within);
  std::string label_key(const std::string& key);
  std::string word(const std::string& text);

  std::map<std::string, std::string> aliases_;
  std::map<std::string, int, std::less<>> counts_;  // By stem.
};

}  // namespace schedscope
