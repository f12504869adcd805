// Each panel is one function, in the file of its name, that fills the current Dear ImGui window.
#pragma once

#include <tuple>
#include "editor/debugger/game_link.hpp"
#include "editor/debugger/on_show.hpp"
#include "editor/debugger/pair_census.hpp"
#include "editor/debugger/recording_viewer.hpp"
#include "editor/files/opener.hpp"
#include "editor/files/script_keeper.hpp"
#include "editor/panels/debug/recorded_rows.hpp"
#include "editor/panels/debug/time_strip.hpp"
#include "editor/view/field_view.hpp"
#include "editor/view/source_text.hpp"
#include "editor/widgets/actions.hpp"
#include "editor/widgets/pace.hpp"

namespace shadowbox {

void pair_panel(Widgets& ui, const OnShow& shown, const Actions& actions);

/// The tick and the phase that the list was last scrolled to.
using RevealedPhase = std::tuple<Tick, std::optional<std::size_t>, float>;
/// It sets the hovered phase.
void phases_panel(Widgets& ui, Playback& playback, OnShow& shown, RevealedPhase& revealed);

void timeline_panel(Widgets& ui, const TimeParts& parts);

struct PlotState {
  Trail trail;
  /// The state variable in the last lane, by its name. With none it is the velocity.
  std::string variable;
};
void plots_panel(Widgets& ui, const TimeParts& parts, PlotState& state, const Selection& selection,
                 Alarm& alarm);

void breakpoints_panel(Widgets& ui, Breakpoints& breakpoints, const OnShow& shown);

struct PerformanceState {
  PairCensus census;
  /// While the stress scene's slider is dragged.
  std::optional<std::int32_t> stress_bodies;
};
struct PerformanceParts {
  PerformanceState& state;
  Opener& opener;
  const OpenFile& file;
  const OnShow& shown;
  const Timeline& timeline;
  const FrameTimes& times;
};
void performance_panel(Widgets& ui, const PerformanceParts& parts);

/// A strip above the field, while a what-if is under way.
void what_if_banner(Widgets& ui, WhatIf& what_if, Playback& playback, bool working);
/// What to look for in this scene, or things to try in the demo. Returns whether it was closed.
bool note_card(Widgets& ui, const About& about, bool welcomes, const Actions& actions);

struct RecordingParts {
  RecordingViewer& viewer;
  RecordedRowParts rows;
  /// A page has only a copy of the file.
  bool can_follow = true;
};
/// A recording's faults, how it is laid out, and its bodies.
void recording_panel(Widgets& ui, const RecordingParts& parts);

struct LinkParts {
  GameLink& link;
  const Actions& actions;
  RecordedRowParts rows;
};
/// A linked game's state, levels and parameters, and then the rows of a recording.
void link_panel(Widgets& ui, const LinkParts& parts);

struct SourceState {
  /// The file on show.
  std::shared_ptr<const ScriptFile> file;
  std::vector<std::vector<SourceSpan>> lines;
  /// The line that was last scrolled to.
  SourceLine revealed;
};

struct SourceParts {
  SourceState& state;
  ScriptKeeper& scripts;
  Playback& playback;
  const OnShow& shown;
};

/// A script, with the line of the phase on show or of an error, and the local variables there.
void source_panel(Widgets& ui, const SourceParts& parts);

}  // namespace shadowbox
