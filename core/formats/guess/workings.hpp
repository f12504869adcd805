// What a map says of switches and locks.
#pragma once

#include "core/formats/guess/clues.hpp"

namespace shadowbox {

struct Workings {
  /// It is a switch, a lever or the like, or is named after one, as a "SwitchBlock" is.
  bool is_switch = false;
  bool is_locked = false;
  /// A property says so, as `locked: false` does.
  bool is_open = false;
  /// As `coinsNeeded: 5` and `requires: all` say.
  bool needs_pickups = false;
  /// A property names a portal, as `to_portal_id` does.
  bool names_a_portal = false;
  /// In lower case: the value that pairs a lock with its key, as of `keyId` or `color`. It may be empty.
  std::string pairing;
};

Workings workings_of(const Traits& traits, const Clue& clue, Vocabulary& words);

}  // namespace shadowbox
