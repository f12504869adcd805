#pragma once

#include <shadowbox/scene.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace shadowbox {

struct SourceSpan {
  std::string text;
  Color color;
};

/// Lua in lines, each in pieces of one colour. Tabs become spaces, and a very long line is cut short.
std::vector<std::vector<SourceSpan>> coloured_lua(std::string_view source);

}  // namespace shadowbox
