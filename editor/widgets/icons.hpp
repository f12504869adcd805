#pragma once

// Letters of the Font Awesome 4 font.

namespace shadowbox::icon {

inline constexpr const char* arrow_down = "\uf063";
inline constexpr const char* arrow_left = "\uf060";
inline constexpr const char* arrow_right = "\uf061";
inline constexpr const char* arrow_up = "\uf062";
inline constexpr const char* back = "\uf104";
inline constexpr const char* back_more = "\uf100";
inline constexpr const char* brush = "\uf1fc";
inline constexpr const char* bucket = "\uf043";
inline constexpr const char* bug = "\uf188";
inline constexpr const char* check = "\uf00c";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* contact = "\uf140";
inline constexpr const char* cut = "\uf0c4";
inline constexpr const char* door = "\uf023";
inline constexpr const char* dropper = "\uf1fb";
inline constexpr const char* eraser = "\uf12d";
inline constexpr const char* file = "\uf016";
inline constexpr const char* first = "\uf048";
inline constexpr const char* fit = "\uf065";
inline constexpr const char* flag = "\uf024";
inline constexpr const char* flask = "\uf0c3";
inline constexpr const char* flip_down = "\uf07d";
inline constexpr const char* folded = "\uf0da";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* forward = "\uf105";
inline constexpr const char* forward_more = "\uf101";
inline constexpr const char* game = "\uf11b";
inline constexpr const char* hidden = "\uf070";
inline constexpr const char* home = "\uf015";
inline constexpr const char* key = "\uf084";
inline constexpr const char* lab = "\uf0eb";
inline constexpr const char* last = "\uf051";
inline constexpr const char* learn = "\uf19d";
inline constexpr const char* lift = "\uf0ec";
inline constexpr const char* linked = "\uf0c1";
inline constexpr const char* locked = "\uf023";
inline constexpr const char* measure = "\uf07e";
inline constexpr const char* minus = "\uf068";
inline constexpr const char* parted = "\uf127";
inline constexpr const char* path = "\uf1e0";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* pencil = "\uf040";
inline constexpr const char* picture = "\uf03e";
inline constexpr const char* pin = "\uf08d";
inline constexpr const char* play = "\uf04b";
inline constexpr const char* plus = "\uf067";
inline constexpr const char* pointer = "\uf245";
inline constexpr const char* points = "\uf247";
inline constexpr const char* polygon = "\uf006";
inline constexpr const char* restart = "\uf0e2";
inline constexpr const char* round = "\uf111";
inline constexpr const char* slow = "\uf252";
inline constexpr const char* spring = "\uf102";
inline constexpr const char* square = "\uf0c8";
inline constexpr const char* terrain = "\uf0d0";
inline constexpr const char* tiles = "\uf00a";
inline constexpr const char* turn = "\uf01e";
inline constexpr const char* unfolded = "\uf0d7";
inline constexpr const char* unlocked = "\uf09c";
inline constexpr const char* visible = "\uf06e";
inline constexpr const char* warning = "\uf071";

}  // namespace shadowbox::icon
