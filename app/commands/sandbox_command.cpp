// The two commands that open the window: the sandbox, and `play`.

#include "app/commands/inputs.hpp"
#include "app/commands/linking.hpp"
#include "app/commands/recordings.hpp"
#include "app/window/loop.hpp"
#include "editor/document/operations.hpp"
#include "editor/files/import_choices.hpp"

namespace shadowbox {
namespace {

/// `--set` comes as the first step of the history, so that it can be undone, and in a file shows as unsaved.
void adopt(Editor& editor, OpenedScene opened, const Arguments& arguments) {
  if (arguments.settings.empty())
    return editor.opener.adopt(with_last_choices(editor.folders.config, std::move(opened)));
  const auto unchanged =
      opened.file.run || editor.play_only
          ? Error{}
          : open_scene(arguments.scene, opened.map ? opened.map->options : ImportOptions{});
  if (!unchanged) return editor.opener.adopt(std::move(opened));
  editor.opener.adopt(*unchanged);
  editor.editing.change("Settings from the command line", become(editor.editing.scene(), opened.file.scene));
  if (editor.file.source().empty()) editor.editing.mark_saved();
}

Result<Destination> read_screenshot(const Arguments& arguments) {
  if (auto named = check_extension(arguments.output, ".png"); !named) return named.error();
  return read_output(arguments, Written::other);
}

Result<Status> view_recording(const Arguments& arguments, const Destination& screenshot) {
  const auto options = read_recording_options(arguments);
  if (!options) return options.error();
  const auto tick = read_tick(arguments);
  if (!tick) return tick.error();
  const auto size = read_size(arguments, {1440, 900});
  if (!size) return size.error();
  // What is wrong from the first line is told here, as for a scene.
  if (std::error_code error;
      !arguments.follow && arguments.scene != "-" && !std::filesystem::is_other(arguments.scene, error)) {
    if (const auto read = RecordedRun(arguments.scene, *options).source().read_piece(true, false); !read)
      return read.error();
  }
  const auto closed = run_window(*size, screenshot, [&](Editor& editor) {
    editor.open_recording(arguments.scene, *options, arguments.follow);
    while (*tick && editor.viewer.is_reading()) editor.viewer.update(1);
    if (*tick) editor.playback.seek(**tick);
  });
  return closed ? Result{Status::fine} : closed.error();
}

Result<Status> debug_game(const Arguments& arguments, const Destination& screenshot) {
  const auto request = read_link_request(arguments);
  if (!request) return request.error();
  const auto keys = read_keys(arguments);
  if (!keys) return keys.error();
  const auto size = read_size(arguments, {1440, 900});
  if (!size) return size.error();
  const auto closed = run_window(*size, screenshot, [&](Editor& editor) {
    editor.link_game(*request);
    if (!keys->empty()) editor.link.show(*keys, max_ticks);
  });
  return closed ? Result{Status::fine} : closed.error();
}

}  // namespace

Result<Status> sandbox_command(const Arguments& arguments) {
  const auto screenshot = read_screenshot(arguments);
  if (!screenshot) return screenshot.error();
  if (!arguments.game.empty()) return debug_game(arguments, *screenshot);
  if (is_recording(arguments.scene)) return view_recording(arguments, *screenshot);
  Arguments without_keys = arguments;
  without_keys.keys.reset();
  auto opened = read_scene(without_keys);
  if (!opened) return opened.error();
  const auto keys = read_keys(arguments);
  if (!keys) return keys.error();
  const auto phase = read_phase(arguments);
  if (!phase) return phase.error();
  const auto size = read_size(arguments, {1440, 900});
  if (!size) return size.error();

  const auto closed = run_window(*size, *screenshot, [&](Editor& editor) {
    adopt(editor, *std::move(opened), arguments);
    if (!keys->empty()) editor.debugger.show(*keys, *phase);
    if (arguments.output.empty()) editor.recovery.offer_all();
  });
  return closed ? Result{Status::fine} : closed.error();
}

Result<Status> play_command(const Arguments& arguments) {
  const auto screenshot = read_screenshot(arguments);
  if (!screenshot) return screenshot.error();
  auto opened = read_scene(arguments);
  if (!opened) return opened.error();
  if (const auto playable = check_playable(World(opened->file.scene)); !playable)
    return Error{arguments.scene + ": " + playable.error().message};
  const auto size = read_size(arguments, {1280, 960});
  if (!size) return size.error();

  const auto closed = run_window(*size, *screenshot, [&](Editor& editor) {
    editor.play_only = true;
    adopt(editor, *std::move(opened), arguments);
    editor.debugger.set_mode(Mode::play);
  });
  return closed ? Result{Status::fine} : closed.error();
}

}  // namespace shadowbox
