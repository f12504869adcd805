#pragma once

#include <map>
#include <optional>
#include <set>

#include "editor/widgets/input.hpp"

namespace shadowbox {

/// Works out which modifiers are held, whichever keys the user has put them on.
///
/// GLFW's modifier bits follow the user's mapping, but come only with keys and buttons, and on X11 are from
/// before the event. So each key is taken to be what its cap says until the bits show what it is.
class ModifierKeys {
 public:
  /// These take GLFW's numbers, and return the modifiers as they are after the event.
  Modifiers after_key(int code, int action, int bits);
  Modifiers after_button(int bits);

  /// For an event that comes with no bits.
  Modifiers held() const;
  void release_all();

 private:
  struct Press {
    int code = 0;
    int bits_before = 0;
  };

  void learn(int bits);

  std::map<int, int> bits_by_code_;
  std::set<int> held_;
  /// Of a key that is still held, and to which any change in the bits is due.
  std::optional<Press> latest_;
};

}  // namespace shadowbox
