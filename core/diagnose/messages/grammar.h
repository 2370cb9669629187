#pragma once

#include "diagnose/messages/message.h"
#include "diagnose/messages/pasted_text.h"

namespace schedscope {

// Takes the message that begins here, if one does.
std::optional<DecodedMessage> take_message(Cursor& cursor);

}  // namespace schedscope
