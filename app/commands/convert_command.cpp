#include "app/commands/inputs.hpp"
#include "app/commands/printing.hpp"
#include "app/commands/recordings.hpp"
#include "core/formats/format_table.hpp"
#include "core/formats/recorded_scene.hpp"
#include "core/formats/write_guard.hpp"
#include "core/io/json/json_writer.hpp"

#include <fmt/core.h>

namespace shadowbox {
namespace {

Result<OpenedScene> recorded_scene(const Arguments& arguments) {
  const auto recorded = read_run_at(arguments, false);
  if (!recorded) return recorded.error();
  std::vector<std::string> notes;
  auto scene = scene_at(dynamic_cast<RecordedRun&>(*recorded->run), recorded->snapshot->tick, notes);
  if (!scene) return Error{arguments.scene + ": " + scene.error().message};
  for (const std::string& line : notes) warn(arguments.scene + ": " + line);
  return OpenedScene{{*std::move(scene)}};
}

Result<void> export_file(const MapFormat& format, const Destination& to, const SceneFile& file) {
  const std::string output = to.path.string();
  const auto notes = format.write(to, file.scene);
  if (!notes) return notes.error();
  if (file.run) warn(output + ": a map cannot hold a run, so only its scene is there");
  for (const std::string& note : *notes) warn(fmt::format("{}: {}", output, note));
  return {};
}

}  // namespace

Result<Status> convert_command(const Arguments& arguments) {
  const MapFormat* format = format_to_write(arguments.output);
  const bool exports = format != nullptr;
  if (auto named = check_extension(arguments.output, ".json"); !named && !exports) {
    const std::vector<std::string> others = export_extensions();
    return Error{named.error().message + ", " +
                 listed(std::vector<std::string_view>(others.begin(), others.end()))};
  }
  const auto output = read_output(arguments, exports ? Written::other : Written::scene);
  if (!output) return output.error();
  const auto opened = is_recording(arguments.scene) ? recorded_scene(arguments) : read_scene(arguments);
  if (opened && !arguments.tick.empty() && !is_recording(arguments.scene))
    return Error{"--tick: convert takes it only for a recording"};
  if (!opened) return opened.error();

  const SceneFile& file = opened->file;
  if (file.had_comments)
    warn(fmt::format("{} has comments, which {} will not have", arguments.scene, arguments.output));
  // Whoever converts a map has not asked for types, and may read the bodies with a program of their own.
  const BodyKeys keys = opened->map ? BodyKeys::all : BodyKeys::own;
  const auto saved =
      exports ? export_file(*format, *output, file) : save_scene(*output, file.scene, file.run, keys);
  if (!saved) return saved.error();
  const std::size_t count = file.scene.bodies.size();
  print_line(arguments.json
                 ? fmt::format("{{\"output\":{},\"bodies\":{}}}", json_string(arguments.output), count)
                 : fmt::format("Wrote {} with {}.", arguments.output, counted(count, "body", "bodies")));
  return Status::fine;
}

}  // namespace shadowbox
