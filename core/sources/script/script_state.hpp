#pragma once

#include "core/run/figure_snapshot.hpp"

namespace shadowbox {

/// All that a script's ticks change.
class ScriptState final : public FigureSnapshot {
 public:
  /// As the scene has it, before the script has started.
  ScriptState(std::shared_ptr<const World> its_world, std::shared_ptr<const std::vector<Figure>> first);

  std::shared_ptr<Snapshot> copy() const override { return std::make_shared<ScriptState>(*this); }
  Pose pose(BodyIndex body) const override;
  std::vector<BodyNumber> numbers(BodyIndex body) const override;

  /// As `Simulation::save_key`: the outcome and the memory, and then each changed figure.
  void write_key(std::string& key) const;
  void read_key(std::string_view key);

  /// All that it keeps but its figures, as `Memory` writes it.
  std::string memory;
  // These only show.
  Facing facing = Facing::right;
  bool walking = false;
  /// By slot.
  std::string frames;
};

}  // namespace shadowbox
