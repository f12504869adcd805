#include "core/formats/write_guard.hpp"
#include "core/scene/settings.hpp"
#include "editor/document/operations.hpp"
#include "editor/panels/check/check_panels.hpp"
#include "editor/panels/check/heat_map.hpp"
#include "editor/panels/check/search_controls.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include "core/scene/script_code.hpp"

namespace shadowbox {
namespace {

/// About ten values, up to twice the present one. All are in ten-thousandths.
SweepRange range_round(std::string key, FineSpeed value, FineSpeed grain, bool from_zero) {
  const auto grains =
      static_cast<double>(std::min(std::abs(value), max_speed / 4)) / 5 / static_cast<double>(grain);
  const FineSpeed stride = static_cast<FineSpeed>(round_step(grains)) * grain;
  return {std::move(key), from_zero ? 0 : stride, std::max<FineSpeed>(value / stride * 2, 8) * stride,
          stride};
}

/// The rules that the model reads and the scene uses, and the size, place and speeds of the selected body or
/// else the player.
std::vector<SweepRange> suggestions(const World& world, const Selection& selection) {
  const Scene& scene = world.scene();
  std::vector<SweepRange> found;
  const auto& code = scene.rules.script.code;
  for (const ScriptParameter& parameter :
       code&& is_scripted(scene.rules) ? code->parameters : std::vector<ScriptParameter>{}) {
    const auto fine = [](double number) { return static_cast<FineSpeed>(std::llround(number * fine_pixel)); };
    const Result<double> value = parameter.value_in(scene.rules);
    if (!value || parameter.type == ScriptParameter::Type::flag) continue;
    SweepRange& range = found.emplace_back(
        range_round(parameter.name, fine(*value),
                    parameter.type == ScriptParameter::Type::whole ? fine_pixel : 100, false));
    range.first = std::max(range.first, fine(parameter.min.value_or(-1e9)));
    range.last = std::min(range.last, fine(parameter.max.value_or(1e9)));
  }
  for (const Parameter& rule : parameters()) {
    const bool is_fine = rule.type == Parameter::Type::fine;
    const bool in_use = (rule.format == 1 && rule.when_absent.empty()) || !rule.is_default(scene.rules);
    if (!is_read(rule, scene.rules) || !rule.affects_tick || !in_use ||
        (!is_fine && rule.type != Parameter::Type::whole))
      continue;
    const FineSpeed grain = is_fine && rule.usual_max < 10 * fine_pixel ? 100 : fine_pixel;
    SweepRange& range = found.emplace_back(range_round(
        std::string(rule.key), rule.get(scene.rules) * (is_fine ? 1 : fine_pixel), grain, !is_fine));
    range.last = std::min(range.last, rule.max * (is_fine ? 1 : fine_pixel));
  }
  const BodyIndex index = selection.empty() ? world.player() : find_body(scene, selection.ids()[0]);
  if (index == no_body || scene.bodies[index].kind == Kind::label) return found;
  const Body& body = scene.bodies[index];
  for (const Axis axis : both_axes) {
    found.push_back(range_round(body.name + (axis == Axis::x ? ".width" : ".height"),
                                size_of(body)[axis] * fine_pixel, fine_pixel, false));
  }
  for (const Axis axis : both_axes) {
    found.push_back({body.name + (axis == Axis::x ? ".x" : ".y"), (body.position[axis] - 32) * fine_pixel,
                     (body.position[axis] + 32) * fine_pixel, 8 * fine_pixel});
  }
  if (body.shape.angle() != 0) found.push_back({body.name + ".angle", 0, 90 * fine_degree, 15 * fine_degree});
  if (!body.path.empty()) found.push_back(range_round(body.name + ".speed", body.speed, 500, false));
  if (body.spring > 0) found.push_back(range_round(body.name + ".spring", body.spring, fine_pixel, false));
  return found;
}

void range_row(Widgets& ui, const char* id, SweepRange& range, std::vector<SweepRange> offered,
               bool optional) {
  const Widgets::Scope scope(ui, id);
  if (optional) offered.insert(offered.begin(), SweepRange{});
  if (std::ranges::count(offered, range.key, &SweepRange::key) == 0) offered.push_back(range);
  std::vector<std::string_view> names;
  for (const SweepRange& each : offered)
    names.push_back(each.key.empty() ? std::string_view("nothing else") : each.key);
  const auto current =
      static_cast<std::size_t>(std::ranges::find(offered, range.key, &SweepRange::key) - offered.begin());
  const double width = std::floor((Widgets::room() - 3 * ImGui::GetStyle().ItemSpacing.x) / 5.4);
  if (const auto picked = ui.choice("key", names, current, width * 2.4); picked && picked != current)
    range = offered[*picked];
  ui.tip("What to vary. Select a body to vary its size or place");
  if (range.key.empty()) return;
  const auto number = [&](const char* part, FineSpeed& value, FineSpeed least, const char* tip) {
    ImGui::SameLine();
    const NumberField field{.min = least,
                            .max = max_speed,
                            .unit = "",
                            .fine = true,
                            .grain = range.stride < fine_pixel ? 500 : fine_pixel,
                            .width = width};
    value = ui.wide_number(part, value, field).value_or(value);
    ui.tip(tip);
  };
  number("first", range.first, -max_speed, "The first value");
  number("last", range.last, -max_speed, "The last value");
  number("stride", range.stride, 1, "The difference between one value and the next");
}

void headings(Widgets& ui) {
  const double spacing = ImGui::GetStyle().ItemSpacing.x;
  const double width = std::floor((Widgets::room() - 3 * spacing) / 5.4);
  Point at = Widgets::cursor() + Point{width * 1.2, 0};
  for (const std::string_view heading : {"vary", "from", "to", "by"}) {
    ui.draw_text(heading, at, {0.5, 0}, theme::muted, Type::small);
    at.x += (heading == "vary" ? 1.7 : 1) * width + spacing;
  }
  Widgets::space({1, ui.px(12)});
}

void start(const SweepParts& parts, bool solves) {
  SweepForm& form = parts.form;
  std::vector<std::string> texts;
  for (const SweepRange& range : form.ranges) {
    if (!range.key.empty())
      texts.push_back(fmt::format("{}={}..{}:{}", range.key, fine_text(range.first), fine_text(range.last),
                                  fine_text(range.stride)));
  }
  Requirements required;
  for (std::size_t i = 0; !solves && i < requirement_names.size(); ++i) {
    if (form.question == i + 1 || form.question > requirement_names.size())
      required.push_back(static_cast<Requirement>(i));
  }
  auto sweep = plan_sweep(parts.editing.scene(), texts, solves, required);
  if (!sweep) return parts.prompts.tell("Cannot sweep: " + sweep.error().message, true);
  Budget budget = parts.preferences.search_budget();
  budget.states = static_cast<std::size_t>(parts.form.states);
  form.chosen.reset();
  parts.searches.start_sweep(*std::move(sweep), budget);
}

void form_rows(Widgets& ui, const SweepParts& parts) {
  SweepForm& form = parts.form;
  const World& world = *parts.editing.start().world;
  const std::vector<SweepRange> offered = suggestions(world, parts.selection);
  if (form.ranges[0].key.empty() && world.traits().jumps) {
    form.ranges = {*std::ranges::find(offered, "jump", &SweepRange::key),
                   *std::ranges::find(offered, "gravity", &SweepRange::key)};
    form.ranges[1].first = form.ranges[1].stride *= 2;  // There is room for fewer rows than columns.
  }
  if (form.ranges[0].key.empty()) form.ranges[0] = offered[0];
  headings(ui);
  range_row(ui, "across", form.ranges[0], offered, false);
  range_row(ui, "down", form.ranges[1], offered, true);
  static constexpr std::array<std::string_view, 6> questions{
      "no faults", "it can be won", "no dead end", "every pickup in reach", "a clean start", "all of these"};
  ui.label("Require", "The test that Check each runs on the level for each value.");
  form.question = ui.choice("question", questions, form.question).value_or(form.question);
  const bool playable = world.player() != no_body;
  if (ui.button("check", {.text = "Check each", .tip = "Run that test for each value", .enabled = playable}))
    start(parts, false);
  ImGui::SameLine();
  const bool has_goal = world.has_goal();
  if (ui.button("solve", {.text = "Solve each",
                          .tip = "Look for a win with each value. It needs a goal",
                          .enabled = playable && has_goal}))
    start(parts, true);
  ImGui::SameLine();
  const auto& swept = parts.searches.swept();
  if (ui.button("csv", {.text = "CSV…", .tip = "Save the table", .enabled = swept.has_value()})) {
    parts.saver.export_file("sweep", "-sweep.csv", [csv = swept->answer.csv()](const Destination& to) {
      return write_user_file(to, csv);
    });
  }
  ui.label("Each cell", "The most states to search before a cell is left as unknown.");
  const NumberField field{
      .min = 1, .max = 2'000'000'000, .unit = "states", .grain = 100'000, .full = 20'000'000};
  if (const auto states = ui.number("states", parts.form.states, field)) parts.form.states = *states;
}

void results(Widgets& ui, const SweepParts& parts, const Proof<ParameterSweep>& swept) {
  const ParameterSweep& sweep = swept.answer;
  std::optional<std::size_t>& chosen = parts.form.chosen;
  guess_line(ui, swept.guessed);
  if (parts.searches.sweeping()) {
    const auto done = sweep.cells.size() - static_cast<std::size_t>(std::ranges::count(
                                               sweep.cells, Soundness::pending, &SweepCell::soundness));
    if (progress_row(ui,
                     fmt::format("Cell {} of {}. {}", std::min(done + 1, sweep.cells.size()),
                                 sweep.cells.size(), progress_text(parts.searches.progress())),
                     static_cast<double>(done) / static_cast<double>(sweep.cells.size())))
      parts.searches.cancel();
  } else if (swept.stale) {
    stale_line(ui);
  } else {
    const std::optional<Example> example = chosen ? sweep.cells[*chosen].example : std::nullopt;
    if (ui.button("show", {.text = "Show",
                           .icon = icon::play,
                           .tip = "Play the applied cell's fault, win or dead end",
                           .enabled = example || (chosen && sweep.cells[*chosen].dead_end)})) {
      apply_as_one_step(sweep.settings(*chosen), parts.editing, parts.prompts);
      example ? show_example(*example, parts.debugger, parts.view)
              : show_dead_end(*sweep.cells[*chosen].dead_end, parts.debugger, parts.view, parts.prompts);
    }
    ImGui::SameLine();
    ui.text(chosen ? sweep.description(*chosen) : "No cell is applied", chosen ? theme::text : theme::muted);
  }
  if (const auto clicked = heat_map(ui, sweep, chosen)) {
    chosen = clicked;
    apply_as_one_step(sweep.settings(*clicked), parts.editing, parts.prompts);
  }
}

}  // namespace

void sweep_panel(Widgets& ui, const SweepParts& parts) {
  ImGui::BeginChild("form", to_imgui(Point{std::min(ui.px(330), Widgets::room() * 0.45), 0}));
  form_rows(ui, parts);
  ImGui::EndChild();
  ImGui::SameLine(0, static_cast<float>(ui.px(18)));
  ImGui::BeginChild("results", {0, 0}, false,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  if (const auto& swept = parts.searches.swept()) {
    results(ui, parts, *swept);
  } else {
    ui.paragraph(
        "A sweep checks or solves the scene for each value of one or two settings, such as the step against "
        "a wall's "
        "width, and maps which are safe, faulty or winnable.");
  }
  ImGui::EndChild();
}

}  // namespace shadowbox
