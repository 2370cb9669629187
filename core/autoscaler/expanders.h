#pragma once

// Which group grows, if several could. Upstream: the folder `expander`.

#include "autoscaler/estimator.h"

namespace schedscope {

struct Expansion {
  ExpansionOption option;
  Reason why_this_one;  // Empty if there was no other.
};

// `options` is not empty.
Expansion choose_expansion(const Situation& situation, std::vector<ExpansionOption> options,
                           Rng& rng);

}  // namespace schedscope
