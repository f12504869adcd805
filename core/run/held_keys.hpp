#pragma once

#include <string>
#include <vector>

#include "core/sim/keys.hpp"

namespace shadowbox {

/// The keys of a run, in two bytes for each stretch in which they stay the same.
struct HeldKeys {
  void add(Keys keys) {
    const auto set = static_cast<char>(key_set_of(keys));
    if (bytes.empty() || bytes[bytes.size() - 2] != set || bytes.back() == 127) bytes += {set, 0};
    ++bytes.back();
  }
  std::vector<Keys> by_tick() const {
    std::vector<Keys> keys;
    for (std::size_t i = 0; i < bytes.size(); i += 2)
      keys.insert(keys.end(), static_cast<std::uint8_t>(bytes[i + 1]),
                  keys_in(static_cast<KeySet>(bytes[i])));
    return keys;
  }

  std::string bytes;
};

}  // namespace shadowbox
