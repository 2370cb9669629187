#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/reason.h"

namespace schedscope {

// What was not modelled and could matter. A warning that many objects share is told once.
class Warnings {
 public:
  // `subject` is the object concerned ("Pod default/web"), if there is one.
  void add(std::string_view subject, const Reason& what);
  void add(std::string_view subject, const std::string& message) {  // TRANSITIONAL
    add(subject, Reason::verbatim(message));
  }
  std::vector<Reason> reasons() const;
  std::vector<std::string> list() const;  // TRANSITIONAL

 private:
  struct Entry {
    Reason what;
    std::string first_subject;
    std::string last_subject;
    std::size_t others = 0;
  };

  std::vector<Entry> entries_;
  std::map<std::string, std::size_t> positions_;  // By English sentence.
  bool overflowed_ = false;
};

}  // namespace schedscope
