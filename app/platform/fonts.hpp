#pragma once

namespace shadowbox {

/// Lets the editor draw with the system's fonts. Call it before any text is measured.
void use_system_fonts();

}  // namespace shadowbox
