#pragma once

// This folder has no rule. It gets the plain rules' results sooner, by reading packed summaries of
// many nodes at a time. tests/unit/plugins/fast_paths_test.cpp holds all of it to those rules.

#include "framework/fast_paths.h"

namespace schedscope {

std::shared_ptr<const FastPaths> make_fast_paths(const Profile& profile);

}  // namespace schedscope
