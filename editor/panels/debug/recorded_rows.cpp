#include "editor/panels/debug/recorded_rows.hpp"

#include <fmt/format.h>

#include "core/formats/format_table.hpp"
#include "core/run/narration.hpp"
#include "core/scene/tiles/backdrop.hpp"
#include "core/search/verdicts.hpp"
#include "core/sources/recording/fault_words.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {

void recorded_faults(Widgets& ui, const RecordedRowParts& parts, const RecordedRun& run) {
  constexpr std::size_t most = 6;
  const std::vector<TickEvent>& faults = run.faults();
  if (!ui.section("faults", faults.empty() ? "Faults" : fmt::format("Faults: {}", grouped(faults.size()))))
    return;
  const Tracker& tracker = run.source().tracker();
  for (const std::string& line : unjudged_lines(tracker)) ui.paragraph(line, theme::touching);
  if (const EventMask allowed = tracker.options().allowed; allowed != 0)
    ui.paragraph(fmt::format("Allowed, and so not listed: {}.", listed(names_in(allowed), "and")));
  if (faults.empty()) return ui.paragraph("None in the checked ticks of this run.");
  const Cursor& cursor = parts.playback.cursor();
  const std::size_t first =
      std::min(std::max<std::size_t>(run.faults_until(std::max<Tick>(cursor.tick(), 1) - 1), 1) - 1,
               faults.size() - std::min(faults.size(), most));
  if (first > 0) ui.paragraph(fmt::format("{} earlier", grouped(first)));
  for (std::size_t i = first; i < std::min(first + most, faults.size()); ++i) {
    const std::string text = event_text(faults[i].event, cursor.now().world->scene());
    const double wrap = Widgets::room() - ui.px(14);
    if (ui.row(fmt::format("fault{}", i).c_str(), static_cast<Tick>(faults[i].tick) == cursor.tick(),
               {Widgets::room(), ui.measure(text, Type::body, wrap).y + ui.px(26)})) {
      go_to_fault(faults[i], parts.playback, parts.selection);
      parts.view.keep_up_with(faults[i].event.body);
    }
    const Point corner = Widgets::last_item().min + Point{ui.px(7), ui.px(4)};
    ui.draw_text(fmt::format("{}  Tick {}: {}", icon::warning, faults[i].tick, name_of(faults[i].event.kind)),
                 corner, {}, theme::fault, Type::strong);
    ui.draw_text(text, corner + Point{0, ui.px(18)}, {}, theme::text, Type::body, wrap);
  }
  if (first + most < faults.size())
    ui.paragraph(fmt::format("{} later", grouped(faults.size() - first - most)));
}

std::optional<RecordingOptions> layout_rows(Widgets& ui, const RecordedRowParts& parts,
                                            const RecordingOptions& old, const std::optional<Layout>& offer,
                                            const std::filesystem::path& folder) {
  RecordingOptions options = old;
  Layout& layout = options.layout;
  if (offer) {
    ui.paragraph(
        fmt::format("The bodies do not seem to line up with the map. They would with {}.", flags_of(*offer)),
        theme::touching);
    if (ui.button("fit", {.text = "Make them fit", .lit = true, .width = Widgets::room()})) layout = *offer;
  }
  if (ui.section("layout", "The game's coordinates")) {
    ui.label(
        "Map",
        "A scene or a map to take the walls and the art from. Dropping one on the window does the same.");
    if (ui.button("over", {.text = options.over ? "Remove" : "Choose…", .width = Widgets::room()})) {
      std::vector<std::string> extensions{".json"};
      std::ranges::copy(map_extensions(), std::back_inserter(extensions));
      if (!options.over)
        parts.prompts.file_request = {
            "Lay the recording over", extensions, folder, "",
            [lay = parts.lay_over](const std::filesystem::path& path) { lay(path.string()); }};
      options.over.reset();
    }
    ui.label("X and Y are", "Which point of a body its x and y give.");
    if (const auto picked = ui.choice("anchor", anchor_names, static_cast<std::size_t>(layout.anchor)))
      layout.anchor = static_cast<Layout::Anchor>(*picked);
    ui.label("Y points up");
    layout.y_up = ui.checkbox("y_up", "", layout.y_up) != layout.y_up;
    ui.label("Scale", "Pixels per unit of the game's coordinates.");
    if (const auto typed = ui.text_field("scale", real_text(layout.scale))) {
      const auto scale = parse_real(trimmed(*typed));
      if (scale >= 1e-6 && scale <= 1e6) {
        layout.scale = *scale;
      } else {
        parts.prompts.tell(fmt::format("Scale: found {}, expected a number above 0", in_quotes(*typed)),
                           true);
      }
    }
    ui.label("Allow", "Faults to ignore because the game intends them, as in escape,teleport.");
    if (const auto typed =
            ui.text_field("allow", fmt::format("{}", fmt::join(names_in(options.allowed), ",")))) {
      const auto kinds = trimmed(*typed).empty() ? EventMask{0} : parse_fault_kinds(*typed);
      if (kinds) options.allowed = *kinds;
      if (!kinds) parts.prompts.tell("Allow: " + kinds.error().message, true);
    }
  }
  if (layout != old.layout || options.over != old.over || options.allowed != old.allowed) return options;
  return std::nullopt;
}

void recorded_bodies(Widgets& ui, const RecordedRowParts& parts) {
  const SnapshotPtr held = parts.playback.cursor().now().shared_from_this();
  const Snapshot& snapshot = *held;
  const std::vector<Body>& bodies = snapshot.world->scene().bodies;
  const auto first = static_cast<std::size_t>(
      std::ranges::partition_point(bodies, [](const Body& body) { return body.art.image != plain_art; }) -
      bodies.begin());
  if (!ui.section("bodies", "Bodies")) return;
  rows_in_view(bodies.size() - first, Widgets::row_height(), [&](std::size_t row) {
    const auto index = static_cast<BodyIndex>(first + row);
    if (ui.row(fmt::format("body{}", row).c_str(), parts.selection.contains(bodies[index].id),
               {Widgets::room(), Widgets::row_height()})) {
      if (!ImGui::GetIO().KeyShift && !ImGui::GetIO().KeyCtrl) parts.selection = {};
      parts.selection.toggle(bodies[index].id);
      parts.view.reveal(index);
    }
    const Rect area = Widgets::last_item();
    const Point at = snapshot.position(index);
    const std::string place =
        snapshot.is_gone(index) ? "not there" : fmt::format("{}, {}", real_text(at.x, 7), real_text(at.y, 7));
    ui.draw_text(place, {area.max.x - ui.px(4), area.centre().y}, {1, 0.5}, theme::muted, Type::small);
    ui.draw_text(ui.fitted(bodies[index].name, area.size().x - ui.measure(place, Type::small).x - ui.px(16)),
                 {area.min.x + ui.px(6), area.centre().y}, {0, 0.5}, theme::text);
  });
}

}  // namespace shadowbox
