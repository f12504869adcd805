#pragma once

#include "editor/panels/panels.hpp"

namespace shadowbox {

/// Rows of controls for the properties of some bodies. Each edits all that have the property, and shows
/// "mixed" where they differ.
class BodyRows {
 public:
  BodyRows(Editor& bench, Widgets& ui, Selection bodies)
      : bench_(bench),
        session_(bench.session),
        ui_(ui),
        selection_(std::move(bodies)),
        chosen_(selection_.bodies(session_.scene())) {}

  void name();
  void kind();
  void start(std::string_view label);
  /// The current position of one mover, and the buttons that copy between it and the start.
  void now();
  void size();
  /// Facing, velocity, one-way, accepts and a label's text, each where it applies.
  void behaviour(bool with_facing);
  void art();
  void editor_flags();

 private:
  using Applies = bool (*)(const Body&);

  std::vector<const Body*> bodies(Applies applies) const;
  void adjust(std::string_view verb, Applies applies, const std::function<void(Body&)>& change);
  void pair_row(const char* id, std::string_view verb, Applies applies, const NumberField& field,
                const std::function<Vec2(const Body&)>& get, const std::function<void(Body&, Vec2)>& set);
  void flag_row(const char* id, std::string_view label, std::string_view help, Applies applies,
                bool Body::*flag);
  template <class Enum>
  void word_row(const char* id, std::string_view label, std::string_view help, Applies applies, Words names,
                Enum Body::*word);
  void label_rows();
  void link_button();

  Editor& bench_;
  Session& session_;
  Widgets& ui_;
  Selection selection_;
  std::vector<const Body*> chosen_;  // No row adds or removes a body, so these last.
};

}  // namespace shadowbox
