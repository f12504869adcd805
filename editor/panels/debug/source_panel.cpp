#include <fmt/format.h>
#include <algorithm>
#include "editor/panels/debug/debug_panels.hpp"
#include "editor/view/theme.hpp"
#include "editor/widgets/icons.hpp"

namespace shadowbox {

namespace {

/// The line to light, if there is one.
struct Place {
  std::shared_ptr<const PhaseReport> report;
  bool is_error = false;
};

Place place_on_show(const SourceParts& parts) {
  if (const auto* rejected = parts.scripts.rejected())
    return {std::make_shared<const PhaseReport>(rejected->error), true};
  const Timeline& timeline = parts.playback.timeline();
  if (const RefusedTick* failure = timeline.game().start_failure(); failure != nullptr && failure->where)
    return {failure->where, true};
  const Cursor& cursor = parts.shown.cursor();
  if (const auto phase = parts.shown.phase()) return {cursor.record()->log.phases[*phase].report};
  if (timeline.refused_at() == nullptr || cursor.in_past()) return {};
  return {std::make_shared<const PhaseReport>(*timeline.refused_at()), true};
}

/// Chooses the file, which follows the lit line whenever that moves.
void heading(Widgets& ui, const SourceParts& parts, const Script::Code& code, const SourceLine* revealed) {
  SourceState& state = parts.state;
  auto files = code.files();
  files.erase(
      std::remove_if(files.begin() + 1, files.end(), [](const auto& file) { return !file->stamp.exists; }),
      files.end());
  std::vector<std::string_view> names;
  for (const auto& file : files) names.emplace_back(file->name);
  const std::string wanted = revealed != nullptr ? revealed->file : (state.file ? state.file->name : "");
  auto chosen = static_cast<std::size_t>(std::ranges::find(names, wanted) - names.begin()) % names.size();
  const bool is_builtin = files[0]->path.starts_with(builtin_prefix);
  const Button edit{.text = is_builtin ? "Edit a copy…" : "Edit",
                    .icon = icon::pencil,
                    .tip = "Open it in a text editor. Each new version plays the same keys again"};
  if (names.size() > 1) {
    chosen =
        ui.choice("file", names, chosen, Widgets::room() - ui.width_of(edit) - ui.px(8)).value_or(chosen);
  } else {
    ui.text(ui.fitted(names[0], Widgets::room() - ui.width_of(edit) - ui.px(8), Type::strong), theme::text,
            Type::strong);
  }
  Widgets::align_right(ui.width_of(edit));
  if (ui.button("edit", edit)) parts.scripts.edit(files[chosen]->path);
  if (std::exchange(state.file, files[chosen]) != files[chosen]) state.lines = coloured_lua(state.file->text);
}

void messages(Widgets& ui, const SourceParts& parts, const Place& place) {
  if (place.is_error) {
    const SourceLine& line = place.report->source;
    ui.paragraph(fmt::format("{}  {}{}", icon::warning,
                             line.line > 0 ? fmt::format("Line {}: ", line.line) : "", place.report->text),
                 theme::fault, Type::body);
    ui.mark("error");
  }
  if (const auto* rejected = parts.scripts.rejected()) {
    ui.paragraph(
        fmt::format("This version {}. The field still has the last one that worked.",
                    rejected->tick == 0 ? "cannot start" : fmt::format("fails on tick {}", rejected->tick)));
    if (rejected->tick > 0 &&
        ui.button("use", {.text = "Use it anyway",
                          .tip = "Play it up to the error, to step through what leads there"}))
      parts.scripts.use_rejected();
  } else if (const std::string warning = parts.playback.timeline().warning(); !warning.empty()) {
    ui.paragraph(fmt::format("{}  {}.", icon::warning, capitalised(warning)), theme::touching);
    ui.mark("warning");
  }
}

void source_line(Widgets& ui, const SourceParts& parts, const Place& place, std::size_t index,
                 double height) {
  const SourceLine line{parts.state.file->name, static_cast<std::int32_t>(index + 1)};
  const Point corner = Widgets::cursor();
  const double margin = ui.measure(std::to_string(parts.state.lines.size()), Type::code).x + ui.px(22);
  const bool is_lit = place.report && place.report->source == line;
  if (is_lit)
    Widgets::fill({corner, corner + Point{ImGui::GetScrollX() + ImGui::GetWindowWidth(), height}},
                  place.is_error ? theme::faded(theme::fault, 0.3) : theme::chosen);

  const std::string id = fmt::format("line{}", line.line);
  std::set<SourceLine> marked = parts.playback.marked_lines();
  const bool is_marked = marked.contains(line);
  if (ImGui::InvisibleButton(id.c_str(), to_imgui(Point{margin, height}))) {
    if (marked.erase(line) == 0) marked.insert(line);
    parts.playback.mark_lines(std::move(marked));
  }
  ui.mark(id);
  if (is_marked || ImGui::IsItemHovered())
    ui.draw_text(icon::round, corner + Point{ui.px(7), height / 2}, {0.5, 0.5},
                 theme::faded(theme::overlap, is_marked ? 1 : 0.4), Type::small);
  ui.tip(is_marked ? "Remove this breakpoint" : "Stop whenever this line is reached");
  ui.draw_text(std::to_string(line.line), corner + Point{margin - ui.px(8), height / 2}, {1, 0.5},
               is_lit ? theme::text : theme::faded(theme::muted, 0.7), Type::code);

  double width = 0;
  for (const auto& [text, color] : parts.state.lines[index]) {
    ui.draw_text(text, corner + Point{margin + width, height / 2}, {0, 0.5}, color, Type::code);
    width += ui.measure(text, Type::code).x;
  }
  ImGui::SameLine(0, 0);
  Widgets::space({width, height});
  if (is_lit) ui.mark("lit");
  if (margin + width > ImGui::GetWindowWidth() - ui.px(14)) {
    std::string whole;
    for (const SourceSpan& span : parts.state.lines[index]) whole += span.text;
    ui.tip(trimmed(whole));
  }
}

void local_variables(Widgets& ui, const Place& place) {
  if (!place.report)
    return ui.paragraph(
        "Step by Phase to go from line to line, and see the local variables here. Click a line's number to "
        "stop there.");
  if (place.report->locals.empty()) ui.paragraph("This line has no local variables.");
  // They flow as words do, since most are short.
  for (std::size_t i = 0; i < place.report->locals.size(); ++i) {
    const auto& [name, value] = place.report->locals[i];
    const double name_width = ui.measure(name + ' ', Type::code).x;
    const std::string shown = ui.fitted(value, ImGui::GetWindowWidth() - name_width - ui.px(16), Type::code);
    const Point size = ui.measure(shown, Type::code) + Point{name_width, 0};
    if (i > 0) ImGui::SameLine(0, static_cast<float>(ui.px(16)));
    if (i > 0 && Widgets::room() < size.x) ImGui::NewLine();
    ui.draw_text(name, Widgets::cursor(), {}, theme::accent_bright, Type::code);
    ui.draw_text(shown, Widgets::cursor() + Point{name_width, 0}, {}, theme::text, Type::code);
    Widgets::space(size);
    ui.mark("local." + name);
    if (shown != value) ui.tip(value);
  }
}

}  // namespace

void source_panel(Widgets& ui, const SourceParts& parts) {
  const Widgets::Scope scope(ui, "source");
  const Place place = place_on_show(parts);
  const auto* rejected = parts.scripts.rejected();
  const auto code = (rejected != nullptr ? rejected->script : parts.shown.scene().rules.script).code;
  const SourceLine lit = place.report ? place.report->source : SourceLine{};
  const bool reveals = std::exchange(parts.state.revealed, lit) != lit && !lit.file.empty();
  heading(ui, parts, *code, reveals ? &lit : nullptr);
  messages(ui, parts, place);

  const double height = std::ceil(ui.measure("", Type::code).y) + ui.px(2);
  const double below = std::min(ui.px(66), ImGui::GetContentRegionAvail().y * 0.3);
  ImGui::PushStyleColor(ImGuiCol_ChildBg, to_imgui(theme::backdrop));
  ImGui::BeginChild("lines", {0, -static_cast<float>(below)}, false, ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PopStyleColor();
  const double top = (lit.line - 1) * height - ImGui::GetScrollY();
  if (reveals && (top < height || top > ImGui::GetWindowHeight() - 3 * height))
    ImGui::SetScrollY(static_cast<float>(std::max(lit.line * height - ImGui::GetWindowHeight() / 2, 0.0)));
  rows_in_view(parts.state.lines.size(), height,
               [&](std::size_t index) { source_line(ui, parts, place, index, height); });
  ImGui::EndChild();
  ui.mark("lines");
  ImGui::BeginChild("locals");
  local_variables(ui, place);
  ImGui::EndChild();
}

}  // namespace shadowbox
