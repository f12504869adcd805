#pragma once

// What the editor can do to types, and to the bodies that have them. None changes anything.

#include <functional>

#include "core/scene/body_types.hpp"
#include "core/scene/edit.hpp"
#include "editor/document/selection.hpp"

namespace shadowbox {

/// In the editor, its place and whether it is hidden or locked are each body's own.
bool can_be_shared(const BodyProperty& property);
/// Such a body is made afresh whenever its layer is painted, so it cannot keep a type.
bool is_made_of_tiles(const Body* body);

/// A body that stands for the type while that is edited.
Body stand_in_for(const BodyType& type);
/// Changes a type as `change` does its stand-in, and with it every body that does not override that.
Edit change_type(const Scene& scene, const std::string& name, const std::function<void(Body&)>& change);

/// Adds a type with this body's values. Its name is `wanted`, or if that is taken the same with a number.
Edit add_type_like(const Scene& scene, const Body& body, std::string_view wanted);
/// Adds a type like the first of these bodies, and gives it to them all. None of them looks any different.
Edit make_type(const Scene& scene, const Selection& selection);
Edit rename_type(const Scene& scene, const std::string& name, const std::string& wanted);
/// Its bodies stay as they are, with no type.
Edit delete_type(const Scene& scene, const std::string& name);

/// The body as one of another type. It keeps what it overrode in its old one, and nothing else but its name
/// and its place. With a null type it keeps all its values.
Body retyped(const Scene& scene, const Body& body, const BodyType* type);

/// Adds to the edit, which inserts bodies from a scene with these types, those that this scene lacks. A body
/// whose type is here already follows this scene's.
void bring_types(const Scene& scene, std::span<const BodyType> theirs, Edit& edit);

/// One thing in which a body differs from its type.
struct Override {
  /// Null for its kind.
  const BodyProperty* property = nullptr;
  /// Of one of its own values.
  std::string value_name;

  std::string label() const;
  bool operator==(const Override&) const = default;
};

std::vector<Override> overrides_of(const Body& body, const BodyType& type);
/// The first hundred that any of them has.
std::vector<Override> overrides_among(const std::vector<const Body*>& bodies, const BodyType& type);
/// The body with the type's values for these.
Body put_back(const Scene& scene, const Body& body, std::span<const Override> overrides);
/// Gives the body's values for these to its type.
Edit give_to_type(const Scene& scene, const Body& body, std::span<const Override> overrides);

}  // namespace shadowbox
