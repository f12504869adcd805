#pragma once

// What the editor has to tell or ask the user. The panels show it.

#include <shadowbox/result.hpp>

#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

namespace shadowbox {

struct Choice {
  std::string label;
  /// May be empty.
  std::function<void()> act;
};

/// Enter takes the first choice and Esc the last.
struct Question {
  std::string title;
  std::string text;
  std::vector<Choice> choices;
};

struct FileRequest {
  std::string title;
  /// Of the files to list, in lower case. The first is added to a new name that has none.
  std::vector<std::string> extensions;
  std::filesystem::path folder;
  /// A name to save under. Empty when a file is to be opened.
  std::string suggested_name;
  std::function<void(const std::filesystem::path&)> take;
  /// For saving: what `take` would refuse to replace at a path, as in "a script". Empty if nothing.
  std::function<std::string_view(const std::filesystem::path&)> loss;
  /// Called in place of `take` once the user has agreed to lose that.
  std::function<void(const std::filesystem::path&)> overwrite;
  /// If given, several files or a folder may be chosen too, and go to this.
  std::function<void(const std::vector<std::filesystem::path>&)> take_several;
  /// Raising this has the dialog list `folder` again, after files have come or gone.
  unsigned refreshes = 0;
};

/// Asks for the command that starts the user's game.
struct GameRequest {
  std::string command;
  std::string folder;
  /// An error leaves the question open.
  std::function<Result<void>(const GameRequest&)> take;
  std::string error;
};

struct ImportDraft;

struct Prompts {
  /// The first is on show, in front of any file request.
  std::deque<Question> questions;
  std::optional<FileRequest> file_request;
  std::optional<GameRequest> game_request;
  std::shared_ptr<ImportDraft> import;
  /// A line for the status bar, and how much longer it stays.
  std::string notice;
  bool notice_is_warning = false;
  double notice_seconds = 0;

  bool waiting() const { return !questions.empty() || file_request || game_request || import; }

  void tell(std::string text, bool warning = false) {
    notice = std::move(text);
    notice_is_warning = warning;
    notice_seconds = warning ? 10 : 5;
  }
  void age_notice(double seconds) {
    notice_seconds -= seconds;
    if (notice_seconds <= 0) notice.clear();
  }
  /// For what must not go unnoticed.
  void alert(std::string title, std::string text) {
    questions.push_back({std::move(title), std::move(text), {{"OK"}}});
  }

  void answer(std::size_t choice) {
    const Question question = std::move(questions.front());
    questions.pop_front();
    if (question.choices[choice].act) question.choices[choice].act();
  }
  /// As pressing Esc until nothing is left would.
  void dismiss() {
    while (!questions.empty()) answer(questions.front().choices.size() - 1);
    file_request.reset();
    game_request.reset();
    import.reset();
  }
  void choose_file(const std::filesystem::path& path) {
    if (const auto request = std::exchange(file_request, std::nullopt)) request->take(path);
  }
  void choose_several(const std::vector<std::filesystem::path>& paths) {
    if (const auto request = std::exchange(file_request, std::nullopt)) request->take_several(paths);
  }
};

}  // namespace shadowbox
