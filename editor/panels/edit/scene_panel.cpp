#include "core/io/key_script.hpp"
#include "core/platform/files.hpp"
#include "core/scene/backdrop.hpp"
#include "editor/panels/panels.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

void size_row(Session& session, Widgets& ui) {
  const Vec2 size = session.scene().field.size;
  ui.label("Size", "The field's width and height. Bodies cannot leave it.");
  const auto changed = ui.pair("size", {size.x, size.y}, {.min = 1});
  if (!changed) return;
  session.adjust("Resize the field", [&](const Scene& scene) {
    Field field = scene.field;
    field.size[changed->first] = changed->second;
    return Edit{.field = field};
  });
}

void background_row(Editor& bench, Widgets& ui) {
  static constexpr std::array<std::string_view, 5> names{"plain", "pitch", "floor", "sky", "your image…"};
  const auto source = [](std::size_t i) {
    return i == 0 ? "" : std::string(builtin_prefix) + std::string(names[i]);
  };
  std::size_t current = 0;
  while (current + 1 < names.size() && source(current) != bench.session.scene().field.background) ++current;
  ui.label("Background", "An image that is stretched over the field. You can also drop one on the window.");
  const auto picked = ui.choice("background", names, current);
  if (picked == names.size() - 1)
    return bench.choose_image([&bench](const std::string& path) { bench.set_background(path); });
  if (picked) bench.set_background(source(*picked));
}

void layers_row(Session& session, Widgets& ui) {
  Field field = session.scene().field;
  if (!field.backdrop.content) return;
  ui.label("Layers", "The pictures of the map that this scene was imported from. They are only drawn.");
  const std::string count = counted(field.backdrop.content->layers.size(), "layer");
  if (!ui.button("no_layers", {.text = "Remove " + count, .width = std::max(Widgets::room(), 1.0)})) return;
  field.backdrop = {};
  Edit edit{.field = field};
  for (const Body& body : session.scene().bodies) {
    if (body.art.image == no_art) edit.changed.emplace_back(body).art.image.clear();
  }
  session.change("Remove the layers", edit);
}

void set_about(Session& session, const char* name, std::string About::*part, std::string value) {
  About about = session.scene().about;
  about.*part = std::move(value);
  session.change(name, {.about = about});
}

void next_level_row(Editor& bench, Widgets& ui) {
  Session& session = bench.session;
  const std::string next = session.scene().about.next;
  ui.label("Next level", "The scene that play mode offers after a win.");
  const Button clear{.icon = icon::close, .tip = "No next level", .enabled = !next.empty()};
  if (ui.button("next", {.text = next.empty() ? "Choose…" : fs::path(next).filename().string(),
                         .width = std::max(Widgets::room() - ui.width_of(clear) - ui.px(6), 1.0)})) {
    session.prompts.file_request = {
        "Choose the next level", {".json"}, bench.desk.folder(), "", [&session](const fs::path& path) {
          set_about(session, "Set the next level", &About::next, real_path(path).string());
        }};
  }
  ImGui::SameLine();
  if (ui.button("no_next", clear)) set_about(session, "Clear the next level", &About::next, "");
}

void about_rows(Editor& bench, Widgets& ui) {
  Session& session = bench.session;
  ui.label("Name");
  if (auto name = ui.text_field("name", session.scene().about.name))
    set_about(session, "Rename the scene", &About::name, *std::move(name));
  ui.label("Note", "Shown above the field and when play begins.");
  if (auto note = ui.text_field("note", session.scene().about.note))
    set_about(session, "Change the note", &About::note, *std::move(note));
  ui.label("Script", "The keys that Show me plays, such as a winning run. File has Copy the key script.");
  if (auto script = ui.text_field("script", session.scene().about.script, "D*14 R*20")) {
    const auto keys = parse_key_script(*script);
    keys ? set_about(session, "Change the script", &About::script, *std::move(script))
         : session.prompts.tell("Not changed: " + keys.error().message, true);
  }
  next_level_row(bench, ui);
}

}  // namespace

void scene_panel(Editor& bench, Widgets& ui) {
  const Widgets::Scope scope(ui, "field");
  const bool editing = bench.session.mode() == Mode::edit;
  if (ui.section("section", "Field")) {
    size_row(bench.session, ui);
    if (editing) {
      background_row(bench, ui);
      layers_row(bench.session, ui);
      ui.label("Grid", "The size of the cells that bodies snap to and walls are painted on.");
      if (const auto cell =
              ui.number("grid", bench.preferences().grid, {.min = 1, .max = max_grid, .full = 64}))
        bench.preferences().grid = *cell;
    }
  }
  if (editing && ui.section("about", "About this scene", false)) about_rows(bench, ui);
}

}  // namespace shadowbox
