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
  std::vector<Reason> reasons() const;

 private:
  struct Entry {
    Reason what;
    std::string first_subject;
    std::string last_subject;
    std::size_t others = 0;
  };

  std::vector<Entry> entries_;
  std::map<std::string, std::size_t> positions_;  // By the code and the operands.
  bool overflowed_ = false;
};

}  // namespace schedscope
