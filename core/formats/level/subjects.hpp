// What can be given a role.
#pragma once

#include <set>

#include "core/formats/level/level.hpp"
#include "core/formats/roles.hpp"

namespace shadowbox {

/// Those that a layer's cell or object belongs to by its own traits, the most particular first.
std::vector<Subject> subjects_of(const MapLayer& layer, const Traits& traits, const MapObject* object);
/// The layer's properties, and then its names.
std::vector<Subject> subjects_of(const MapLayer& layer);

/// Everything in a level that has cells or objects, layer by layer from the top. Tiles' numbers and rare
/// values of properties are left out.
std::vector<Subject> list_subjects(const Level& level);
/// Those of all that is at a point of the field, likewise.
std::vector<Subject> subjects_at(const Level& level, Vec2 point);

/// `#3-7,12` for "3-7, 12", and `Ground:#3` for "Ground: 3".
Result<std::string> tiles_subject(std::string_view typed);

/// Finds the roles that a user gave, in any letter case.
class GivenRoles {
 public:
  /// Of two that name one thing, the later counts.
  void add(const std::string& what, std::optional<Role> role);

  bool empty() const { return exact_.empty(); }
  /// That of the first subject that has one, and that subject.
  std::optional<std::pair<Role, std::string>> find(std::span<const Subject> subjects);
  /// Whether its role was taken away.
  bool is_withdrawn(const std::string& what) const;
  /// Whether `find` ever came across it.
  bool is_known(const std::string& what) const { return met_.contains(what); }

 private:
  struct Tiles {
    std::string what;
    /// In lower case. Empty for any.
    std::string layer;
    std::vector<Interval> numbers;
  };

  const std::string* spelling_of(const Subject& subject) const;

  RoleChanges exact_;
  std::map<std::string, std::string> loose_;
  std::vector<Tiles> tiles_;
  std::set<std::string> met_;
};

}  // namespace shadowbox
