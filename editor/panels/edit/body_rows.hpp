#pragma once

#include "core/scene/properties.hpp"
#include "editor/debugger/on_show.hpp"
#include "editor/debugger/playback.hpp"
#include "editor/files/preferences.hpp"
#include "editor/widgets/actions.hpp"

#include <functional>

namespace shadowbox {

/// The value that all of them have, if they agree.
template <class Get>
auto common(const std::vector<const Body*>& bodies, Get get) {
  using Shared = std::decay_t<std::invoke_result_t<Get, const Body&>>;
  const auto same = [&](const Body* body) { return std::invoke(get, *body) == std::invoke(get, *bodies[0]); };
  return !bodies.empty() && std::ranges::all_of(bodies, same)
             ? std::optional<Shared>{std::invoke(get, *bodies[0])}
             : std::nullopt;
}

struct BodyParts {
  Editing& editing;
  Playback& playback;
  Prompts& prompts;
  const OnShow& shown;
  const Actions& actions;
  const Preferences& preferences;
  /// The key of a field that is to get the keyboard.
  std::string& focus;
};

/// Rows of controls for the properties of some bodies. Each edits all that have the property, and shows
/// "mixed" where they differ.
class BodyRows {
 public:
  BodyRows(Widgets& ui, const BodyParts& parts, Selection bodies)
      : ui_(ui), parts_(parts), selection_(std::move(bodies)) {}
  /// For the scene's type of this name.
  BodyRows(Widgets& ui, const BodyParts& parts, std::string type)
      : ui_(ui), parts_(parts), type_(std::move(type)) {}

  void name();
  void kind();
  /// Box or circle.
  void outline();
  /// Nothing if none of them has it.
  void property(const BodyProperty& property);
  /// For one mover in Debug mode: where it starts, or once the run has begun, where it is now.
  void mover_position();

 private:
  /// As they are on show. They last until the next change.
  std::vector<const Body*> bodies(Kinds kinds) const;
  void adjust(std::string_view verb, Kinds kinds, const std::function<void(Body&)>& change);
  void pair_field(const std::string& id, std::string_view verb, Kinds kinds, const NumberField& field,
                  const std::function<Vec2(const Body&)>& get, const std::function<void(Body&, Vec2)>& set);

  // A control for each type of property.
  void control(const BodyProperty& property, bool Body::*part);
  void control(const BodyProperty& property, std::int32_t Body::*part);
  void control(const BodyProperty& property, Vec2 Body::*part);
  template <WordValue T>
  void control(const BodyProperty& property, T Body::*part);
  void control(const BodyProperty& property, std::string Body::*part);
  void control(const BodyProperty& property, Color Body::*part);
  void control(const BodyProperty& property, Shape Body::*part);
  void control(const BodyProperty& property, Art Body::*part);
  void control(const BodyProperty& property, VelocityMember part);
  void control(const BodyProperty& property, AngleMember part);
  void control(const BodyProperty& property, FineSpeed Body::*part);
  // These three are in part_rows.cpp.
  void control(const BodyProperty& property, std::vector<Vec2> Body::*part);
  void control(const BodyProperty& property, Needs Body::*part);
  void control(const BodyProperty& property, Properties Body::*part);
  void tool_row(const char* tool, const std::string& text, bool clears, const std::function<void()>& clear);
  NumberField field_of(const BodyProperty& property) const;
  void link_button(Kinds kinds);
  /// Puts a dot beside the row that comes next, if any of the bodies differs from its type in this.
  void mark_override(const std::function<bool(const Body&, const BodyType&)>& differs);

  Widgets& ui_;
  const BodyParts& parts_;
  Selection selection_;
  /// If not empty, the rows are of this type and not of the selection.
  std::string type_;
  mutable Body stand_in_;
};

}  // namespace shadowbox
