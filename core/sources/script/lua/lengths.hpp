// Lua's own length of a list with holes depends on how the list was built, which no saved state knows. Here
// it depends only on what the list holds, so that a rewound script goes on as it did.
#pragma once

#include "core/sources/script/lua/sandbox.hpp"

namespace shadowbox {

/// The script's `rawlen`, and its `#`.
int raw_length(lua_State* lua);
int length(lua_State* lua);

/// No metamethod can replace `#` for a plain table. So each becomes `false^`, which binds as tightly, and is
/// `length` once `install_length` has been called. Lines keep their numbers.
std::string with_our_lengths(std::string_view source);
void install_length(lua_State* lua);

}  // namespace shadowbox
