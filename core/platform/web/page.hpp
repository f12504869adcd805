// The one way from the program to the JavaScript of its page, or of its worker.
#pragma once

#include <cstddef>
#include <string_view>

/// imports.js defines this function.
extern "C" double call_page(const char* name, const char* text, std::size_t text_size, const char* bytes,
                            std::size_t size, double number);

namespace shadowbox {

/// Calls the page's handler of this name, and returns its number, or else 0. The handler must copy any bytes
/// that it keeps.
inline double tell_page(const char* name, std::string_view text = {}, std::string_view bytes = {},
                        double number = 0) {
  return call_page(name, text.data(), text.size(), bytes.data(), bytes.size(), number);
}

}  // namespace shadowbox
