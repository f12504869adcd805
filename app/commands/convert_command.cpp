#include "app/commands/inputs.hpp"
#include "app/commands/printing.hpp"
#include "app/commands/recordings.hpp"
#include "core/formats/recordings/recorded_cast.hpp"
#include "core/formats/tiled/map_export.hpp"
#include "core/formats/write_guard.hpp"
#include "core/io/json/json_writer.hpp"

#include <fmt/core.h>

namespace shadowbox {
namespace {

Result<OpenedScene> recorded_scene(const Arguments& arguments) {
  const auto recorded = read_recorded_moment(arguments, false);
  if (!recorded) return recorded.error();
  std::vector<std::string> notes;
  auto scene = scene_at(recorded->run->source().tracker(), recorded->moment, notes);
  if (!scene) return Error{arguments.scene + ": " + scene.error().message};
  for (const std::string& line : notes) warn(arguments.scene + ": " + line);
  return OpenedScene{{*std::move(scene)}};
}

Result<void> export_file(const Destination& to, const SceneFile& file) {
  const std::string output = to.path.string();
  const auto notes = export_map(to, file.scene);
  if (!notes) return notes.error();
  if (file.run) warn(output + ": a map cannot hold a run, so only its scene is there");
  for (const std::string& note : *notes) warn(fmt::format("{}: {}", output, note));
  return {};
}

}  // namespace

Result<Status> convert_command(const Arguments& arguments) {
  const bool exports = check_extension(arguments.output, ".tmx") || check_extension(arguments.output, ".tmj");
  if (auto named = check_extension(arguments.output, ".json"); !named && !exports)
    return Error{named.error().message + ", .tmx or .tmj"};
  const auto output = read_output(arguments, exports ? Written::other : Written::scene);
  if (!output) return output.error();
  const auto opened = is_recording(arguments.scene) ? recorded_scene(arguments) : read_scene(arguments);
  if (opened && !arguments.tick.empty() && !is_recording(arguments.scene))
    return Error{"--tick: convert takes it only for a recording"};
  if (!opened) return opened.error();

  const SceneFile& file = opened->file;
  if (file.had_comments)
    warn(fmt::format("{} has comments, which {} will not have", arguments.scene, arguments.output));
  const auto saved = exports ? export_file(*output, file) : save_scene(*output, file.scene, file.run);
  if (!saved) return saved.error();
  const std::size_t count = file.scene.bodies.size();
  print_line(arguments.json
                 ? fmt::format("{{\"output\":{},\"bodies\":{}}}", json_string(arguments.output), count)
                 : fmt::format("Wrote {} with {}.", arguments.output, counted(count, "body", "bodies")));
  return Status::fine;
}

}  // namespace shadowbox
