#include "editor/shell/links.hpp"

#include <fmt/core.h>

#include "core/formats/scene_link.hpp"
#include "core/io/saving.hpp"
#include "core/platform/files.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view preset_mark = "preset=";
constexpr std::string_view scene_mark = "scene=";

bool shows_builtin_lesson(const Editor& editor) {
  return editor.learning.lab && editor.learning.source().starts_with(builtin_prefix) &&
         editor.learning.course_index();
}

/// Puts a link's files in a folder below `links` that has no others, and returns that.
Result<fs::path> lay_out_link(const LinkContents& link, const fs::path& links) {
  const auto has_them_all = [&](const fs::path& folder) {
    return !link.files.empty() && std::ranges::all_of(link.files, [&](const auto& file) {
      const auto there = read_file(folder / file.first);
      return there && *there == file.second;
    });
  };
  std::error_code error;
  fs::path folder = links / "1";
  for (int number = 2; fs::exists(folder, error); folder = links / std::to_string(number++)) {
    if (has_them_all(folder)) return folder;
  }
  for (const auto& [name, bytes] : link.files) {
    Result<void> written = make_private_folder((folder / name).parent_path());
    if (written) written = write_file(folder / name, bytes);
    if (!written) return written.error();
  }
  return folder;
}

Result<void> adopt_link(Editor& editor, const LinkContents& link, const std::string& fragment) {
  const auto folder = lay_out_link(link, editor.folders.home / links_folder);
  if (!folder) return folder.error();
  auto file = linked_scene(link, *folder);
  if (!file) return file.error();
  attach_scripts(*file, "the link");
  editor.opener.adopt({*std::move(file), {}, "link"});
  editor.file.link = fragment;
  if (std::ranges::any_of(images_of(editor.editing.scene()),
                          [](const std::string& path) { return !FileStamp::of(path).exists; }))
    editor.prompts.tell(
        "This link came without its art, so crossed boxes stand for the images. It plays the same", true);
  if (link.moment.tick > 0) editor.playback.seek(link.moment.tick, link.moment.phase);
  return {};
}

}  // namespace

bool can_copy_link(const Editor& editor) {
  if (!editor.learning.lab) return editor.can_edit();
  return shows_builtin_lesson(editor) || (editor.can_edit() && editor.editing.scene().about.lesson);
}

void copy_link(Editor& editor) {
  const std::string start = editor.host.page->address + '#';
  if (shows_builtin_lesson(editor)) {
    editor.host.write_clipboard(
        fmt::format("{}{}{}", start, preset_mark, editor.learning.source().substr(builtin_prefix.size())));
    return editor.prompts.tell("Copied a link to this lesson");
  }
  const Timeline& timeline = editor.playback.timeline();
  const Cursor& cursor = editor.playback.cursor();
  const bool has_run = editor.mode() != Mode::edit && timeline.length() > 0;
  const auto link = has_run ? pack_link(timeline.start()->scene(), SavedRun{timeline.log()},
                                        {cursor.sought(), cursor.phase()})
                            : pack_link(editor.editing.scene(), {}, {});
  if (!link)
    return editor.prompts.alert(
        "There is no link", fmt::format("No link was copied: {}. File > Save with art makes files to send.",
                                        link.error().message));
  editor.host.write_clipboard(fmt::format("{}{}{}", start, scene_mark, link->data));
  if (link->lacks_art)
    return editor.prompts.alert("Copied the link, without its art",
                                "The images are too large for an address, so whoever opens the link sees a "
                                "crossed box in place of each. "
                                "File > Save with art makes files to send.");
  editor.prompts.tell(fmt::format("Copied a link of {}{}", counted(link->data.size(), "character"),
                                  has_run ? fmt::format(", which opens at tick {}", cursor.sought()) : ""));
}

void open_link(Editor& editor, std::string_view fragment) {
  const auto refuse = [&editor](const std::string& cause) {
    editor.prompts.alert("The link cannot be opened", "The link: " + cause);
  };
  if (fragment.starts_with(preset_mark))
    return editor.opener.open(fmt::format("{}{}", builtin_prefix, fragment.substr(preset_mark.size())));
  if (!fragment.starts_with(scene_mark)) return refuse("expected #preset= or #scene= at its end");
  auto link = unpack_link(fragment.substr(scene_mark.size()));
  if (!link) return refuse(link.error().message);
  // A bad scene is refused before anything is asked or written.
  if (const auto file = linked_scene(*link, editor.folders.home); !file) return refuse(file.error().message);
  editor.saver.protect_changes([&editor, refuse, contents = *std::move(link), text = std::string(fragment)] {
    if (const auto adopted = adopt_link(editor, contents, text); !adopted) refuse(adopted.error().message);
  });
}

}  // namespace shadowbox
