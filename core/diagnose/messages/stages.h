#pragma once

#include "diagnose/messages/wordings.h"

namespace schedscope {

// Works out from a message's counts how far its nodes got, and gives it its summary and limits.
// `age` is the oldest kind of wording in it.
void count_stages(DecodedMessage& message, Place age);

}  // namespace schedscope
