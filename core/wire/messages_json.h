#pragma once

#include <span>

#include "base/json_writer.h"
#include "diagnose/messages/message.h"

namespace schedscope {

void write_messages(JsonWriter& out, std::span<const DecodedMessage> messages);

}  // namespace schedscope
