#include "editor/panels/dialogs/file_entries.hpp"

#include "editor/files/packs/art_names.hpp"
#include "editor/widgets/icons.hpp"
#include "editor/widgets/swatch.hpp"

namespace shadowbox {
namespace {

void draw_entry_icon(Widgets& ui, const FolderEntry& entry, Point centre) {
  ui.draw_text(entry.is_folder ? icon::folder : icon::file, centre, {0.5, 0.5},
               entry.is_folder ? theme::y_axis : theme::muted);
}

}  // namespace

bool asks_for_images(const FileRequest& request) { return request.extensions == image_extensions; }

void draw_entry_line(Widgets& ui, const FolderEntry& entry) {
  const Rect area = Widgets::last_item();
  draw_entry_icon(ui, entry, {area.min.x + ui.px(16), area.centre().y});
  ui.draw_text(ui.fitted(entry.name, area.size().x - ui.px(40)), {area.min.x + ui.px(32), area.centre().y},
               {0, 0.5}, theme::text);
}

void draw_entry_tile(Widgets& ui, const Host& host, const FolderEntry& entry, const Thumbnail* thumbnail) {
  const Rect area = Widgets::last_item().grown(-ui.px(4));
  const Rect well{area.min, {area.max.x, area.max.y - ui.px(32)}};
  Widgets::fill(well, entry.is_folder ? theme::groove : theme::control_hover, ui.px(3));
  if (thumbnail != nullptr && thumbnail->picture) {
    const Point size = to_point(thumbnail->picture->size);
    const Point room = well.grown(-ui.px(3)).size();
    const double fit = std::min(room.x / size.x, room.y / size.y);
    const Point drawn = size * (fit > 1 ? std::floor(fit) : fit);
    const Point corner = rounded(well.centre() - drawn * 0.5);
    draw_swatch(host, thumbnail->picture, {{}, thumbnail->picture->size}, {corner, corner + drawn});
  } else {
    draw_entry_icon(ui, entry, well.centre());
  }
  const std::string name = ui.fitted(entry.name, area.size().x, Type::small);
  ui.draw_text(name, {area.centre().x, well.max.y + ui.px(10)}, {0.5, 0.5}, theme::text, Type::small);
  if (thumbnail != nullptr)
    ui.draw_text(thumbnail->caption, {area.centre().x, well.max.y + ui.px(25)}, {0.5, 0.5}, theme::muted,
                 Type::small);
  if (name != entry.name) ui.tip(entry.name);
}

}  // namespace shadowbox
