#pragma once

#include <map>

#include "framework/profile.h"
#include "manifest/field.h"

namespace schedscope {

// Sets `profile.sign_pod`, if the profile can batch. `arguments` are its plugins', by name.
void add_pod_signer(Profile& profile, const std::map<Symbol, Field>& arguments,
                    const Behaviour& behaviour);

}  // namespace schedscope
