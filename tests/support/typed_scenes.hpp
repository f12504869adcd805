#pragma once

#include <map>

#include "tests/support/random.hpp"

namespace shadowbox {

/// A scene file with types, as plain keys and their JSON. It is written with none of the program's code.
struct TypedFile {
  using Members = std::map<std::string, std::string>;
  struct Entry {
    /// A shape is under "shape", with its own key in the text.
    Members keys;
    Members properties;
    /// Of a body. Empty for none.
    std::string type;
  };

  explicit TypedFile(Random& random);

  /// Some keys that a body or a type of this kind may have.
  static Entry random_entry(Random& random, const std::string& kind);

  /// The types may come before the bodies or after them.
  std::string text(bool types_first = true) const;
  /// The same scene with no types, where each body states all that it would take from its own.
  std::string expanded_text() const;

  std::map<std::string, Entry> types;
  std::vector<Entry> bodies;
};

}  // namespace shadowbox
