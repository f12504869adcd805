#include "editor/panels/dialogs/dialogs.hpp"
#include "editor/panels/dialogs/file_entries.hpp"
#include "editor/widgets/icons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include "core/platform/files.hpp"
#include "editor/files/packs/art_names.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

class Browser {
 public:
  Browser(Widgets& ui, const DialogParts& parts)
      : parts_(parts),
        prompts_(parts.prompts),
        ui_(ui),
        state_(parts.state.browser),
        home_(parts.home.empty() ? "/" : parts.home),
        request_(*parts.prompts.file_request) {
    if (state_.open && state_.refreshes == request_.refreshes) return;
    state_ = {.open = true, .name = request_.suggested_name, .refreshes = request_.refreshes};
    enter(request_.folder);
  }

  void show() {
    ui_.text(request_.title, theme::text, Type::strong);
    if (parts_.host.page) page_row();
    folder_row();
    const std::vector<FolderEntry> shown = narrowed();
    listing(shown);
    ui_.label(saves() ? "Name" : "File", "A name in this folder, or a whole path");
    if (std::exchange(state_.wants_keyboard, false) || ImGui::IsWindowAppearing())
      ImGuiPort::focus_next_widget();
    const std::string before = state_.name;
    bool accepted = ui_.live_text(
        "name", state_.name, saves() ? "" : "Type to narrow the list. Up, Down and Enter choose; .. goes up");
    if (state_.name != before) {
      state_.filter = state_.name;
      state_.line.reset();
      state_.several.clear();
    }
    ui_.text(state_.error.empty() ? advice() : state_.error,
             state_.error.empty() ? theme::muted : theme::touching);

    if (ui_.checkbox("all", "All files", state_.all_files)) {
      state_.all_files = !state_.all_files;
      enter(state_.folder);
    }
    Widgets::align_right(ui_.px(2 * 90 + 6 + (request_.take_several ? 140 + 6 : 0)));
    if (request_.take_several) {
      if (ui_.button("whole_folder", {.text = "Use this folder",
                                      .tip = "Takes the animations that the images in it make",
                                      .width = ui_.px(140)}))
        return choose_several({is_on_a_folder() ? resolved(state_.name) : state_.folder});
      ImGui::SameLine();
    }
    accepted = ui_.button("accept", {.text = saves() ? "Save" : "Open", .lit = true, .width = ui_.px(90)}) ||
               accepted || opened_twice_;
    ImGui::SameLine();
    if (ui_.button("cancel", {.text = "Cancel", .width = ui_.px(90)}) || ui_.pressed(key::escape))
      return prompts_.file_request.reset();
    if (!accepted) return;
    if (!state_.several.empty()) {
      std::vector<fs::path> paths;
      for (const std::string& name : state_.several) paths.push_back(state_.folder / name);
      return choose_several(paths);
    }
    // The only one that is left needs no choosing.
    if (!saves() && !state_.line && shown.size() == 1 && state_.name == state_.filter &&
        !FileStamp::of(resolved(state_.name)).exists)
      state_.line = 0;
    if (state_.line < shown.size() && state_.line) state_.name = shown[*state_.line].name;
    accept();
  }

 private:
  bool saves() const { return !request_.suggested_name.empty(); }

  bool is_on_a_folder() const {
    return std::ranges::any_of(state_.entries, [&](const FolderEntry& entry) {
      return entry.is_folder && entry.name == state_.name;
    });
  }

  std::string advice() const {
    if (!state_.several.empty()) return counted(state_.several.size(), "file") + " chosen";
    return request_.take_several ? "Click with Ctrl or Shift to choose several" : "";
  }

  void choose_several(const std::vector<fs::path>& paths) {
    state_.open = false;
    prompts_.choose_several(paths);
  }

  void enter(const fs::path& folder) {
    auto entries = list_folder(folder, state_.all_files ? std::vector<std::string>{} : request_.extensions);
    state_.error = entries ? "" : entries.error().message;
    state_.wants_keyboard = true;
    if (!entries && !state_.folder.empty()) return;
    state_.folder = folder.lexically_normal();
    if (!state_.folder.has_filename()) state_.folder = state_.folder.parent_path();
    state_.entries = entries ? *std::move(entries) : std::vector<FolderEntry>{};
    state_.filter.clear();
    state_.line.reset();
    state_.several.clear();
    state_.is_new_folder = true;
    parts_.state.thumbnails.clear();
  }

  std::vector<FolderEntry> narrowed() const {
    const std::string wanted =
        state_.filter.find_first_of("/\\") == std::string::npos ? lower_case(trimmed(state_.filter)) : "";
    std::vector<FolderEntry> found = state_.entries;
    std::erase_if(found, [&](const FolderEntry& entry) {
      return lower_case(entry.name).find(wanted) == std::string::npos;
    });
    return found;
  }

  /// The name that is typed becomes a folder.
  void make_folder() {
    const fs::path path = resolved(state_.filter);
    std::error_code error;
    if (trimmed(state_.filter).empty() || (fs::create_directories(path, error), error)) {
      state_.error = error ? fmt::format("{}: {}", path.string(), error.message())
                           : "Type the new folder's name, and press this again";
      state_.wants_keyboard = true;
      return;
    }
    state_.name = request_.suggested_name;
    enter(path);
  }

  /// In a page, the list is of the files that the browser keeps.
  void page_row() {
    if (saves()) return ui_.text("It is downloaded, and this browser keeps a copy.", theme::muted);
    if (ui_.button("from_computer", {.text = "From this computer…", .lit = true}))
      parts_.host.page->choose_files(false);
    ImGui::SameLine();
    if (ui_.button("computer_folder",
                   {.text = "A whole folder…", .tip = "A game's maps, with their tilesets and images"}))
      parts_.host.page->choose_files(true);
    ImGui::SameLine();
    const bool is_chosen = std::ranges::count(state_.entries, state_.name, &FolderEntry::name) > 0;
    if (ui_.button("forget", {.text = "Forget",
                              .tip = "Removes the chosen file or folder from this browser",
                              .enabled = is_chosen}))
      ask_to_forget(resolved(state_.name));
    ui_.text("Or one of the files that this browser keeps:", theme::muted);
  }

  void ask_to_forget(const fs::path& path) {
    const auto forget = [&prompts = prompts_, path] {
      std::error_code ignored;
      fs::remove_all(path, ignored);
      prompts.file_request->folder = path.parent_path();
      ++prompts.file_request->refreshes;
    };
    prompts_.questions.push_back({"Forget " + path.filename().string() + "?",
                                  "This browser's copy is removed. Files on your computer are not touched.",
                                  {{"Forget", forget}, {"Cancel"}}});
  }

  void folder_row() {
    if (ui_.button("up", {.icon = icon::arrow_up, .tip = "The folder above"}))
      enter(state_.folder.parent_path());
    ImGui::SameLine();
    if (ui_.button("home", {.icon = icon::home, .tip = "Your home folder"})) enter(home_);
    ImGui::SameLine();
    if (ui_.button("new_folder",
                   {.text = "New folder", .tip = "Makes a folder of the name that is typed below"}))
      make_folder();
    ImGui::SameLine();
    if (const auto typed = ui_.text_field("folder", state_.folder.string())) enter(resolved(*typed));
  }

  /// Ctrl adds a file or takes it out, and Shift takes all from the last that was clicked.
  void extend_choice(const std::vector<FolderEntry>& shown, std::size_t clicked) {
    const auto last =
        static_cast<std::size_t>(std::ranges::find(shown, state_.name, &FolderEntry::name) - shown.begin());
    const std::size_t from = last < shown.size() && !shown[last].is_folder ? last : clicked;
    if (ImGui::GetIO().KeyShift) {
      for (std::size_t i = std::min(from, clicked); i <= std::max(from, clicked); ++i)
        state_.several.insert(shown[i].name);
    } else {
      if (state_.several.empty() && from != clicked) state_.several.insert(shown[from].name);
      if (state_.several.erase(shown[clicked].name) == 0) state_.several.insert(shown[clicked].name);
    }
    state_.name = state_.several.empty() ? "" : shown[clicked].name;
  }

  bool is_chosen(const FolderEntry& entry, std::size_t i) const {
    if (!state_.several.empty()) return state_.several.contains(entry.name);
    return state_.line ? *state_.line == i : entry.name == state_.name;
  }

  /// Returns whether it is a folder that is to be entered.
  bool entry_button(const std::vector<FolderEntry>& shown, std::size_t i, Point size) {
    const FolderEntry& entry = shown[i];
    const bool clicked = ui_.row(std::to_string(i).c_str(), is_chosen(entry, i), size);
    const bool extends =
        request_.take_several && !entry.is_folder && (ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift);
    const bool twice = !extends && ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(0);
    if (clicked) state_.line.reset();
    if (clicked && extends) {
      extend_choice(shown, i);
    } else if (clicked || twice) {
      state_.several.clear();
      if (!entry.is_folder || !saves()) state_.name = entry.name;
    }
    opened_twice_ = opened_twice_ || (twice && !entry.is_folder);
    if (asks_for_images(request_)) {
      const bool is_image = !entry.is_folder && is_image_file(entry.name);
      draw_entry_tile(ui_, parts_.host, entry,
                      is_image ? parts_.state.thumbnails.find(state_.folder / entry.name) : nullptr);
    } else {
      draw_entry_line(ui_, entry);
    }
    return twice && entry.is_folder;
  }

  void listing(const std::vector<FolderEntry>& shown) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, to_imgui(theme::backdrop));
    ImGui::BeginChild("entries", to_imgui(Point{0, -3 * (Widgets::row_height() + ui_.px(5))}));
    ImGui::PopStyleColor();
    const bool has_tiles = asks_for_images(request_);
    const double across = has_tiles ? std::max(std::floor(Widgets::room() / ui_.px(124)), 1.0) : 1;
    const auto columns = static_cast<std::size_t>(across);
    const Point cell{std::floor(Widgets::room() / across), has_tiles ? ui_.px(112) : Widgets::row_height()};
    if (std::exchange(state_.is_new_folder, false)) ImGui::SetScrollY(0);
    if (const bool down = ui_.pressed(key::down); (down || ui_.pressed(key::up)) && !shown.empty()) {
      state_.line = !state_.line ? (down ? 0 : shown.size() - 1)
                                 : (*state_.line + (down ? 1 : shown.size() - 1)) % shown.size();
      state_.several.clear();
      const std::size_t row = *state_.line / columns;
      ImGui::SetScrollY(
          static_cast<float>((static_cast<double>(row) + 0.5) * cell.y - ImGui::GetWindowHeight() / 2));
    }
    std::optional<fs::path> chosen_folder;
    rows_in_view((shown.size() + columns - 1) / columns, cell.y, [&](std::size_t row) {
      for (std::size_t i = row * columns; i < std::min((row + 1) * columns, shown.size()); ++i) {
        if (i > row * columns) ImGui::SameLine();
        if (entry_button(shown, i, cell)) chosen_folder = state_.folder / shown[i].name;
      }
    });
    ImGui::EndChild();
    if (parts_.state.thumbnails.update()) parts_.alarm.wake_in(1.0 / 30);
    if (!chosen_folder) return;
    ImGuiPort::release_widget();
    if (!saves()) state_.name.clear();
    enter(*chosen_folder);
  }

  fs::path resolved(std::string_view typed) const {
    typed = trimmed(typed);
    if (typed == "~" || typed.starts_with("~/"))
      return home_ / typed.substr(std::min<std::size_t>(typed.size(), 2));
    return (state_.folder / typed).lexically_normal();
  }

  /// Enter and Esc both keep the file.
  void ask_about_loss(const fs::path& path, std::string_view loss) {
    const auto replace = [&prompts = prompts_, overwrite = request_.overwrite, path] {
      prompts.file_request.reset();
      overwrite(path);
    };
    prompts_.questions.push_back(
        {"Lose what is in this file?",
         fmt::format("{} is {}.\n\nReplacing it loses all that it holds, and cannot be undone.",
                     path.filename().string(), loss),
         {{"Choose another name"}, {"Replace it", replace}, {"Cancel", [&prompts = prompts_] {
                                                               prompts.file_request.reset();
                                                             }}}});
  }

  void accept() {
    fs::path path = resolved(state_.name);
    std::error_code error;
    if (fs::is_directory(path, error)) {
      ImGuiPort::release_widget();
      state_.name = request_.suggested_name;
      return enter(path);
    }
    if (saves() && std::ranges::count(request_.extensions, lower_case(path.extension().string())) == 0)
      path += request_.extensions[0];
    const bool exists = fs::exists(path, error);
    if (!saves() && !exists) {
      state_.error = "There is no file " + path.string();
      state_.wants_keyboard = true;
    } else if (const std::string_view loss = request_.loss ? request_.loss(path) : ""; !loss.empty()) {
      ask_about_loss(path, loss);
    } else if (saves() && exists) {
      prompts_.questions.push_back(
          {"Replace the file?",
           path.string() + " already exists.",
           {{"Replace", [&prompts = prompts_, path] { prompts.choose_file(path); }}, {"Cancel"}}});
    } else {
      state_.open = false;
      prompts_.choose_file(path);
    }
  }

  const DialogParts& parts_;
  Prompts& prompts_;
  Widgets& ui_;
  BrowserState& state_;
  fs::path home_;
  FileRequest request_;
  bool opened_twice_ = false;
};

}  // namespace

void file_browser(Widgets& ui, const DialogParts& parts) {
  const Widgets::Scope scope(ui, "browser");
  if (parts.prompts.file_request) Browser(ui, parts).show();
}

}  // namespace shadowbox
