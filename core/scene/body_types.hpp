#pragma once

// What bodies take from their types. In memory a body holds all its values, so no rule knows of types. It
// overrides its type wherever the two differ, and follows it everywhere else.

#include <span>
#include <unordered_map>

#include "core/scene/properties.hpp"

namespace shadowbox {

inline constexpr std::size_t max_types = 10'000;

/// Finds types by name. They must outlive it.
class TypeIndex {
 public:
  TypeIndex() = default;
  explicit TypeIndex(std::span<const BodyType> types);

  /// Null if there is none.
  const BodyType* find(std::string_view name) const;
  /// The error offers the nearest name.
  Result<const BodyType*> require(std::string_view name) const;

 private:
  std::span<const BodyType> types_;
  std::unordered_map<std::string_view, const BodyType*> by_name_;
};

/// For one name. Null if the scene has no such type.
const BodyType* find_type(const Scene& scene, std::string_view name);

/// Whether a type can hold it. What ties a body to a map is the body's alone.
inline bool is_inheritable(const BodyProperty& property) { return !property.label.empty(); }

/// The body of this type and kind that overrides nothing. It has no id and no name.
Body instance_of(const BodyType& type, Kind kind);
/// The same of the type's own kind. Where the type leaves the shape open, it has the kind's usual one.
Body instance_of(const BodyType& type);
/// What this body would be if it overrode nothing but its kind and path.
Body inherited_by(const Body& body, const BodyType& type);

/// The type's values in the type's order, each replaced by any of the same name, and then the rest.
Properties merged_values(const Properties& of_type, const Properties& own);
/// Those that the type lacks, or has another value for.
Properties overriding_values(const Properties& of_type, const Properties& all);

/// The body once its type has changed. It keeps what it overrode, and its place.
Body following(const Body& body, const BodyType& old, const BodyType& now);

}  // namespace shadowbox
