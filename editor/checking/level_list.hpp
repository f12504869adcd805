#pragma once

#include <memory>

#include "core/formats/open_scene.hpp"
#include "core/search/search_job.hpp"
#include "core/search/verdicts.hpp"

namespace shadowbox {

/// Every level of a game, checked one after another in the background as they are on disk.
class LevelList {
 public:
  struct Row {
    /// As `open_scene` takes it.
    std::string source;
    std::string title;
    /// Empty until it has been checked.
    std::optional<std::array<BriefAnswer, 4>> answers;
    /// What the importer guessed of it.
    std::vector<std::string> guessed;
    /// Why it has no answers.
    std::string error;
  };
  using Open = std::function<Result<OpenedScene>(const std::string& source)>;

  /// The game that a file belongs to, or with none the levels among the presets. `open` is called in the
  /// background.
  void start(const std::filesystem::path& file, const Budget& budget, Open open);
  /// Takes in what has been found.
  void update();
  bool running() const { return job_ != nullptr; }
  void cancel() { job_->cancel(); }
  const std::vector<Row>& rows() const { return rows_; }

 private:
  std::vector<Row> rows_;
  std::unique_ptr<SearchJob<std::vector<Row>>> job_;
};

}  // namespace shadowbox
