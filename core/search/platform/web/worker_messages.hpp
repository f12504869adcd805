#pragma once

#include <string_view>

namespace shadowbox {

/// Hands a worker's message to its task, if that is still there. The topic "finished" is the last.
void take_worker_message(double task, std::string_view topic, std::string_view bytes);

}  // namespace shadowbox
