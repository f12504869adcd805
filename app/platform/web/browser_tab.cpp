#include "app/platform/web/browser_tab.hpp"

#include <fmt/core.h>

#include "app/platform/web/downloads.hpp"
#include "app/window/report.hpp"
#include "core/formats/write_guard.hpp"
#include "core/platform/files.hpp"
#include "core/platform/web/page.hpp"
#include "editor/shell/links.hpp"

namespace shadowbox {
namespace {

constexpr const char* own_folder = "/shadowbox";
constexpr const char* user_folder = "/files";

}  // namespace

BrowserTab::BrowserTab(StoredFiles& files, std::string address)
    : files_(files),
      ui_(make_host(std::move(address)), {"/shadowbox/config", "/shadowbox/state", user_folder}) {
  std::filesystem::create_directories(user_folder);
  std::filesystem::current_path(user_folder);
  after_user_write = [this](const std::filesystem::path& path) { saved_.insert(real_path(path)); };
}

Host BrowserTab::make_host(std::string address) {
  const auto edit_text = [this](const std::filesystem::path& path) -> Result<void> {
    const auto text = read_file(path);
    if (!text) return text.error();
    editor().debugger.set_mode(Mode::debug);
    tell_page("edit_script", real_path(path).string(), *text);
    return {};
  };
  return {[this] { return clipboard; },
          [this](const std::string& text) { tell_page("copy", clipboard = text); },
          [this](const std::shared_ptr<const Image>& image) { return renderer_.texture(image); },
          [this](const DrawList& list, Vec2 size) { return renderer_.draw_to_image(list, size); },
          edit_text,
          {},
          Page{std::move(address), [](bool folder) { tell_page("choose_files", {}, {}, folder ? 1 : 0); }}};
}

void BrowserTab::begin(std::string_view fragment, const std::string& source, const std::string& autosave) {
  editor().opener.adopt(*open_scene("builtin:classic"));
  if (!fragment.empty()) {
    follow_link(fragment);
    if (editor().recovery.has_any())
      editor().prompts.tell("Your own unsaved work is still kept. File > Recover unsaved work opens it",
                            true);
    return;
  }
  if (editor().recovery.resume(autosave)) return;
  if (source.starts_with(builtin_prefix) ? static_cast<bool>(open_scene(source))
                                         : FileStamp::of(source).exists)
    editor().opener.open(source);
  if (!editor().prompts.waiting()) editor().recovery.offer_all();
}

void BrowserTab::follow_link(std::string_view fragment) {
  const unsigned before = editor().editing.openings();
  open_link(editor(), fragment);
  linked_opening_ = editor().editing.openings();
  if (linked_opening_ == before) linked_opening_ = before - 1;
  editor().update(0);
  linked_lesson_ = editor().learning.source();
  linked_script_ = editor().editing.scene().rules.script.code;
  files_may_differ_ = true;
  ui_.wake();
}

void BrowserTab::take_arrivals(const std::filesystem::path& inbox) {
  editor().take_arrivals(inbox);
  files_may_differ_ = true;
  ui_.wake();
}

void BrowserTab::keep_work() {
  if (editor().tend_files(std::numeric_limits<double>::max())) ui_.wake();
  note_place();
  files_.store("/");
}

void BrowserTab::place_script_editor() {
  const auto area = ui_.landmarks().find("source.lines");
  const bool is_on_show = area != ui_.landmarks().end() && !ImGuiPort::popup_open();
  const Rect shown = is_on_show ? area->second : Rect{};
  tell_page("place_script", is_on_show ? editor().panels.source.file->path : "",
            fmt::format("[{}, {}, {}, {}]", shown.min.x, shown.min.y, shown.size().x, shown.size().y));
}

void BrowserTab::note_place() {
  // A script that is edited has a file, but a link's scene has none from which to find that again.
  const Script& script = editor().editing.scene().rules.script;
  if (linked_opening_ == editor().editing.openings() && script.code != linked_script_)
    editor().editing.mark_unsaved();
  const Editor& now = editor();
  // A reload would open the link again, and not what has become of it.
  if (linked_opening_ && (linked_opening_ != now.editing.openings() || now.editing.document().modified() ||
                          !now.file.path.empty() || now.learning.source() != linked_lesson_)) {
    linked_opening_.reset();
    tell_page("clear_address");
  }
  std::string source = now.file.source().string();
  if (source.empty())
    source = now.viewer.is_open() ? now.viewer.source() : std::string(builtin_prefix) + now.file.title;
  if (now.learning.lab && !now.learning.source().empty()) source = now.learning.source();
  tell_page("note_place", source, now.autosaver.folder().string());
}

/// The user's files change only by a save, an arrival or a dialog, so they need not be looked at otherwise.
void BrowserTab::store_files() {
  const bool has_saved = !saved_.empty();
  if (has_saved) download(std::exchange(saved_, {}));
  const bool is_due = has_saved || turned_at_ - stored_at_ > 0.5;
  files_may_differ_ = files_may_differ_ || has_saved || editor().prompts.waiting();
  if (!is_due) return;
  stored_at_ = turned_at_;
  files_.store(std::exchange(files_may_differ_, editor().prompts.waiting()) ? "/" : own_folder);
}

double BrowserTab::turn(Vec2 size, double scale, bool is_damaged) {
  const double before = std::exchange(turned_at_, clock_.seconds());
  if (ui_.wait(turned_at_ - before) || is_damaged) {
    draw_frame(ui_, renderer_, size, scale);
    ++frames_;
    tell_page("drawn", window_title(editor()), {}, ImGui::GetMouseCursor());
    tell_page("typing", {}, {}, ImGuiPort::typing() ? 1 : 0);
    place_script_editor();
  }
  note_place();
  store_files();
  return ui_.idle_seconds();
}

std::string BrowserTab::report() const { return report_json(ui_, frames_); }

}  // namespace shadowbox
