// Where the user says what a map's parts become, and sees the result before taking it.

#include "core/sim/ruleset.hpp"
#include "editor/document/problems.hpp"
#include "editor/files/import_draft.hpp"
#include "editor/panels/dialogs/dialogs.hpp"
#include "editor/view/layers.hpp"
#include "editor/view/scenery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>
#include <tuple>

namespace shadowbox {
namespace {

/// With more, only the names that have a role are listed.
constexpr std::ptrdiff_t most_names = 40;

/// In the order of the roles that make a body.
constexpr std::array role_colors{theme::touching,     theme::overlap, theme::overlap, theme::x_axis,
                                 theme::apart,        theme::text,    theme::fault,   theme::touching,
                                 theme::slanted_axis, theme::y_axis};

Color preview_color(const Body& body) {
  return role_colors[static_cast<std::size_t>(body.one_way ? Role::one_way : static_cast<Role>(body.kind))];
}

/// What a subject with no role of its own comes to.
std::string_view without_role(const Subject& subject) {
  if (subject.type == Subject::Type::name) return "as its class";
  if (subject.type != Subject::Type::layer) return "as its layer";
  return subject.depth > 0 ? "as its group" : "by its parts";
}

/// The level, dimmed a little, with each body in the colour of its role.
DrawList preview_of(const Scene& scene, ImageStore& images, Point size, double scale) {
  Camera camera{{{}, size}};
  camera.fit(to_rect(Box{{}, scene.field.size}), 6 * scale);
  DrawList list;
  list.clip = camera.viewport;
  Canvas canvas(list, camera, scale);
  TileBlocks blocks;
  draw_ground(canvas, scene.field, images);
  draw_layers(canvas, scene.field, images, blocks);
  if (scene.field.backdrop.content) list.rect(camera.viewport, theme::faded(theme::backdrop, 0.3));

  draw_bodies(canvas, Timeline(std::make_shared<const World>(scene)).at(0), images);
  for (const Body& body : scene.bodies) {
    const Rect box = camera.to_screen(at_start(body).bounds());
    if (body.kind == Kind::player) list.outline(box.grown(3 * scale), canvas.bold(preview_color(body)));
    if (body.kind == Kind::label || !scene.field.backdrop.content || box.size().x + box.size().y < 8)
      continue;
    canvas.fill(at_start(body), theme::faded(preview_color(body), 0.25));
    canvas.outline(at_start(body), canvas.thin(preview_color(body)));
  }
  return list;
}

std::string census_of(const Scene& scene) {
  std::string text = fmt::format("{} x {} px", scene.field.size.x, scene.field.size.y);
  for (const Kind kind : {Kind::wall, Kind::crate, Kind::ball, Kind::goal, Kind::hazard, Kind::pickup,
                          Kind::ladder, Kind::label}) {
    const auto count = static_cast<std::size_t>(std::ranges::count(scene.bodies, kind, &Body::kind));
    if (count > 0) text += "  •  " + counted(count, name_of(kind));
  }
  return text;
}

std::string description_of(const Subject& subject) {
  static constexpr std::array<std::string_view, 5> types{"layer", "value", "property", "class", "name"};
  return fmt::format("{}, {}",
                     subject.alias.empty() ? types[static_cast<std::size_t>(subject.type)] : subject.alias,
                     subject.amount());
}

class ImportDialog {
 public:
  ImportDialog(Widgets& ui, ImportState& state, Prompts& prompts, ImageStore& images, const Host& host,
               ImportDraft& draft)
      : prompts_(prompts),
        images_(images),
        host_(host),
        ui_(ui),
        draft_(draft),
        contents_(draft.opened.map->contents),
        state_(state) {}

  void show() {
    const bool list_open = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
    const bool appearing = ImGui::IsWindowAppearing();
    if (appearing) state_ = {};
    ui_.text("Import " + draft_.opened.title, theme::text, Type::strong);
    const double height = ImGui::GetContentRegionAvail().y - Widgets::row_height() - ui_.px(14);
    const double width = Widgets::room();
    if (contents_.levels.size() > 1)
      column("levels", "Level", {std::min(ui_.px(200), width * 0.2), height}, [&] { levels(); });
    if (!contents_.subjects.empty())
      column("roles", "What becomes what", {std::min(ui_.px(370), width * 0.38), height}, [&] { roles(); });
    ImGui::BeginChild("result", to_imgui(Point{0, height}));
    result();
    ImGui::EndChild();
    Widgets::space({0, ui_.px(2)});
    rules_row();
    Widgets::align_right(ui_.px(2 * 90 + 6));
    const bool accepted = ui_.button(
        "accept", {.text = "Import", .lit = true, .enabled = draft_.error.empty(), .width = ui_.px(90)});
    ImGui::SameLine();
    const bool cancelled = ui_.button("cancel", {.text = "Cancel", .width = ui_.px(90)});

    const int step = list_open ? 0 : (ui_.pressed(key::down) ? 1 : 0) - (ui_.pressed(key::up) ? 1 : 0);
    if (const std::size_t level = chosen_level() + static_cast<std::size_t>(step);
        step != 0 && level < contents_.levels.size())
      choose_level(level);
    if (changed_) return draft_.refresh();
    if (cancelled || (ui_.pressed(key::escape) && !list_open)) return prompts_.import.reset();
    if (!draft_.error.empty() || !(accepted || (ui_.pressed(key::enter) && !list_open))) return;
    prompts_.import.reset();
    draft_.take(std::move(draft_.opened));
  }

 private:
  template <class Content>
  void column(const char* id, std::string_view title, Point size, Content content) {
    ImGui::BeginGroup();
    const double top = Widgets::cursor().y;
    ui_.text(title, theme::muted);
    ImGui::PushStyleColor(ImGuiCol_ChildBg, to_imgui(theme::backdrop));
    ImGui::BeginChild(id, to_imgui(Point{size.x, size.y - (Widgets::cursor().y - top)}));
    ImGui::PopStyleColor();
    content();
    ImGui::EndChild();
    ImGui::EndGroup();
    ImGui::SameLine(0, static_cast<float>(ui_.px(12)));
  }

  template <class Row>
  static void rows(std::size_t count, double height, Row row) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), static_cast<float>(height));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) row(static_cast<std::size_t>(i));
    }
    ImGui::PopStyleVar();
  }

  /// A level that cannot be imported stays chosen, beside the reason.
  std::size_t chosen_level() const { return state_.level.value_or(contents_.level); }

  void choose_level(std::size_t level) {
    state_.level = level;
    draft_.options.level = std::to_string(level + 1);
    changed_ = true;
  }

  void levels() {
    const double height = Widgets::row_height();
    const double top = static_cast<double>(chosen_level()) * height;
    if (std::exchange(state_.revealed, chosen_level()) != chosen_level())
      ImGui::SetScrollY(static_cast<float>(
          std::min(std::max<double>(ImGui::GetScrollY(), top + height - ImGui::GetWindowHeight()), top)));
    rows(contents_.levels.size(), height, [&](std::size_t i) {
      const std::string number = std::to_string(i + 1);
      if (ui_.row(("level" + number).c_str(), i == chosen_level(), {Widgets::room(), height}))
        choose_level(i);
      const Rect area = Widgets::last_item();
      const std::string name = contents_.levels[i] == number ? "Level " + number : contents_.levels[i];
      const std::string shown = ui_.fitted(name, area.size().x - ui_.px(44));
      if (shown != name) ui_.tip(name);
      ui_.draw_text(number, {area.min.x + ui_.px(30), area.centre().y}, {1, 0.5}, theme::muted, Type::small);
      ui_.draw_text(shown, {area.min.x + ui_.px(38), area.centre().y}, {0, 0.5}, theme::text);
    });
  }

  void roles() {
    const bool all_names =
        std::ranges::count(contents_.subjects, Subject::Type::name, &Subject::type) <= most_names;
    std::vector<const Subject*> listed;
    for (const Subject& subject : contents_.subjects) {
      if (subject.type != Subject::Type::name || all_names || contents_.roles.contains(subject.what) ||
          draft_.options.changes.contains(subject.what))
        listed.push_back(&subject);
    }
    rows(listed.size(), ui_.px(38), [&](std::size_t i) { role_row(*listed[i], i); });
  }

  void role_row(const Subject& subject, std::size_t place) {
    // In the order of the roles, and then for having none.
    std::array<std::string_view, 12> names{"player", "ball",         "crate",   "wall",
                                           "goal",   "label",        "hazard",  "pickup",
                                           "ladder", "one-way wall", "no body", without_role(subject)};
    const Widgets::Scope scope(ui_, fmt::format("role{}", place));
    const Point corner = Widgets::cursor();
    const Point size{Widgets::room(), ui_.px(38)};
    const double control = std::min(ui_.px(136), size.x * 0.45);
    const double indent = ui_.px(8 + 12 * static_cast<double>(std::min<std::size_t>(subject.depth, 4)));
    const double room = size.x - control - indent - ui_.px(12);
    const auto found = contents_.roles.find(subject.what);
    const bool inherits = subject.depth > 0 || subject.made_bodies;
    const std::size_t shown = found != contents_.roles.end() ? static_cast<std::size_t>(found->second)
                                                             : names.size() - (inherits ? 1 : 2);
    const bool is_layer = subject.type == Subject::Type::layer;
    if (is_layer && place > 0) Widgets::line(corner, corner + Point{size.x, 0}, theme::control);
    const bool active = shown < static_cast<std::size_t>(Role::ignore);
    ui_.draw_text(ui_.fitted(subject.what, room, is_layer ? Type::strong : Type::body),
                  corner + Point{indent, ui_.px(12)}, {0, 0.5}, active ? theme::text : theme::muted,
                  is_layer ? Type::strong : Type::body);
    ui_.draw_text(ui_.fitted(description_of(subject), room, Type::small), corner + Point{indent, ui_.px(27)},
                  {0, 0.5}, theme::muted, Type::small);

    ImGui::SetCursorScreenPos(
        to_imgui(corner + Point{size.x - control - ui_.px(6), (size.y - Widgets::row_height()) / 2}));
    const auto picked =
        ui_.choice("role", Words(names).first(names.size() - (inherits ? 0 : 1)), shown, control, active);
    ImGui::SetCursorScreenPos(to_imgui(corner));
    Widgets::space({size.x - control - ui_.px(6), size.y});
    ui_.tip(fmt::format("On the command line: --role \"{}={}\"", subject.what,
                        active ? role_names[shown] : "wall"));
    if (active)
      Widgets::fill({corner + Point{0, ui_.px(6)}, corner + Point{ui_.px(3), size.y - ui_.px(6)}},
                    role_colors[shown]);
    if (!picked) return;
    // A layer's own values would otherwise outrank the choice, and it would seem to do nothing.
    for (const Subject& value : contents_.subjects) {
      const auto role = contents_.roles.find(value.what);
      const bool own = value.type == Subject::Type::value && value.what.starts_with(subject.what + ':');
      if (own && *picked < role_names.size() && role != contents_.roles.end() &&
          role->second != Role::ignore && role->second != Role::label)
        draft_.options.changes[value.what] = std::nullopt;
    }
    draft_.options.changes[subject.what] =
        *picked < role_names.size() ? std::optional{static_cast<Role>(*picked)} : std::nullopt;
    changed_ = true;
  }

  void result() {
    if (!draft_.error.empty()) return ui_.paragraph(draft_.error, theme::touching, Type::body);
    const Scene& scene = draft_.opened.file.scene;
    std::vector<std::string> notes = draft_.opened.map->notes;
    for (const Problem& missing : check_backdrop(scene.field.backdrop, images_))
      notes.push_back(missing.text);
    ui_.text(census_of(scene), theme::muted);
    const Point room = to_point(ImGui::GetContentRegionAvail());
    const Vec2 size =
        to_pixel({std::max(room.x, 1.0),
                  std::max(room.y * (contents_.subjects.empty() && notes.empty() ? 1 : 0.68), 1.0)});
    if (!state_.preview || state_.preview->size != size || state_.revision != draft_.revision) {
      auto image = host_.render(preview_of(scene, images_, to_point(size), ui_.scale()), size);
      state_.preview =
          std::make_shared<const Image>(image ? *std::move(image) : Image{{1, 1}, {theme::backdrop}});
      state_.revision = draft_.revision;
    }
    ImGui::Image(ImGuiPort::texture_id(host_.texture(state_.preview)), to_imgui(to_point(size)));
    ui_.mark("preview");
    if (contents_.subjects.empty() && notes.empty()) return;
    ImGui::BeginChild("report");
    if (notes.empty()) ui_.paragraph("Nothing was skipped, rounded or approximated.");
    for (const std::string& note : notes) ui_.paragraph("•  " + note);
    ImGui::EndChild();
  }

  void rules_row() {
    const Rules& rules = draft_.opened.file.scene.rules;
    if (contents_.has_rules)
      return ui_.text(contents_.subjects.empty() ? "Sokoban rules: a cell a step, and one crate at a time"
                                                 : "The rules are the file's own",
                      theme::muted);
    ui_.text("Rules");
    for (const auto& [model, id, label] : {std::tuple{Model::swept, "top_down", "Top-down"},
                                           {Model::platformer, "platformer", "Platformer"}}) {
      ImGui::SameLine();
      if (!ui_.button(id, {.text = label,
                           .tip = "Scaled to the player's size. Every rule can be tuned afterwards.",
                           .lit = rules.model == model}))
        continue;
      draft_.options.model = model;
      changed_ = true;
    }
    ImGui::SameLine();
    const std::string jump = fmt::format(", jump {} px/tick, gravity {} px/tick²", decimal_text(rules.jump),
                                         decimal_text(rules.gravity));
    ui_.text(ui_.fitted(fmt::format("Step {} px{}", decimal_text(rules.step),
                                    ruleset_of(rules.model).traits.jumps ? jump : ""),
                        Widgets::room() - ui_.px(200)),
             theme::muted);
  }

  Prompts& prompts_;
  ImageStore& images_;
  const Host& host_;
  Widgets& ui_;
  ImportDraft& draft_;
  const MapContents& contents_;
  ImportState& state_;
  bool changed_ = false;
};

}  // namespace

void import_dialog(Widgets& ui, ImportState& state, Prompts& prompts, ImageStore& images, const Host& host) {
  const Widgets::Scope scope(ui, "import");
  if (const std::shared_ptr<ImportDraft> draft = prompts.import)
    ImportDialog(ui, state, prompts, images, host, *draft).show();
}

}  // namespace shadowbox
