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

}  // namespace shadowbox
