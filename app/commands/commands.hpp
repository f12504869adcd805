#pragma once

#include <shadowbox/result.hpp>

#include <cstdint>
#include <vector>

namespace shadowbox {

/// Everything that the command line can say. Each command reads its own part.
struct Arguments {
  std::string scene;
  std::vector<std::string> more_scenes;
  std::vector<std::string> settings;
  std::string level;
  std::vector<std::string> roles;
  std::optional<std::string> keys;
  std::string keys_from;
  std::vector<std::string> required;
  std::string phase;
  std::vector<std::string> bodies;
  std::vector<std::string> against;
  std::string output;
  std::string size;
  std::string max_states;
  std::string max_memory;
  std::string threads;
  std::vector<std::string> vary;
  std::string anchor;
  std::string scale;
  std::string over;
  std::string tick;
  std::string tolerance;
  std::vector<std::string> allowed;
  /// The command that starts a linked game.
  std::vector<std::string> game;
  std::string time;
  bool y_up = false;
  bool follow = false;
  bool solves = false;
  bool any_win = false;
  bool quick = false;
  bool json = false;
  bool csv = false;
  bool explain = false;
  bool verify = false;
  bool close_up = false;
  bool overwrite = false;
  bool guess = false;
};

enum class Status : std::uint8_t { fine = 0, no = 1, bad_input = 2, limit = 3 };

// An error is bad input.
Result<Status> sandbox_command(const Arguments& arguments);
Result<Status> play_command(const Arguments& arguments);
Result<Status> run_command(const Arguments& arguments);
Result<Status> compare_command(const Arguments& arguments);
Result<Status> explain_command(const Arguments& arguments);
Result<Status> overlaps_command(const Arguments& arguments);
Result<Status> check_command(const Arguments& arguments);
Result<Status> solve_command(const Arguments& arguments);
Result<Status> sweep_command(const Arguments& arguments);
Result<Status> convert_command(const Arguments& arguments);
Result<Status> render_command(const Arguments& arguments);

}  // namespace shadowbox
