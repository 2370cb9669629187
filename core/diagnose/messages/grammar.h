#pragma once

#include "diagnose/messages/message.h"
#include "diagnose/messages/pasted_text.h"

namespace schedscope {

// Takes the message that begins here, if one does.
std::optional<DecodedMessage> take_message(Cursor& cursor);

// The first sentence of what is next, as a FailedScheduling event that has no known wording.
DecodedMessage take_unknown_message(Cursor& cursor);

}  // namespace schedscope
