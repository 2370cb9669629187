#pragma once

#include "controllers/controller.h"

namespace schedscope {

// Every node's kubelet: admits, starts, resizes, finishes and stops the pods bound to it.
const Controller& kubelet();

}  // namespace schedscope
