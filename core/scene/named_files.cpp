#include "core/scene/named_files.hpp"

#include "core/scene/tiles/backdrop.hpp"

namespace shadowbox {
namespace {

void add_image(const std::string& source, std::set<std::string>& paths) {
  if (!source.empty() && !source.starts_with(builtin_prefix)) paths.insert(source);
}

void add_art(const Art& art, std::set<std::string>& paths) {
  each_image_of(art, [&](const std::string& source) { add_image(source, paths); });
}

}  // namespace

void add_images(const Scene& scene, std::set<std::string>& paths) {
  add_image(scene.field.background, paths);
  for (const Body& body : scene.bodies) add_art(body.art, paths);
  for (const BodyType& type : scene.types) add_art(type.body.art, paths);
  if (!scene.field.backdrop.content) return;
  for (const Sheet& sheet : scene.field.backdrop.content->sheets) add_image(sheet.image, paths);
}

void add_images(const Edit& edit, std::set<std::string>& paths) {
  if (edit.field) add_image(edit.field->background, paths);
  for (const Body& body : edit.changed) add_art(body.art, paths);
}

std::filesystem::path folder_above_all(const std::set<std::string>& paths) {
  std::filesystem::path folder = paths.empty() ? "/" : std::filesystem::path(*paths.begin()).parent_path();
  for (const std::string& text : paths) {
    const std::filesystem::path path = text;
    while (std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first != folder.end() &&
           folder.has_relative_path())
      folder = folder.parent_path();
  }
  return folder;
}

}  // namespace shadowbox
