// Marks a PNG as ours, in a way that any change to the file undoes.
#pragma once

#include <string>
#include <string_view>

namespace shadowbox {

/// The whole PNG, with a text chunk before its end that holds a checksum of all that comes earlier.
std::string sealed_png(std::string png);
bool is_untouched_png(std::string_view bytes);

}  // namespace shadowbox
