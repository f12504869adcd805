#pragma once

#include "core/sources/link/linked_game.hpp"

namespace shadowbox {

/// Its dash may last for one tick, which is a teleport.
inline LinkRequest toy_request(std::string mode = "") {
  return {.launch = {{SHADOWBOX_TOY_GAME, std::move(mode)}},
          .recording = {.allowed = mask_of(EventKind::teleport)}};
}

inline std::unique_ptr<LinkedGame> link_toy(std::string mode = "", ParameterValues values = {}) {
  const LinkRequest request = toy_request(std::move(mode));
  return std::make_unique<LinkedGame>(
      Connection::open(request.launch),
      LinkSetup{.launch = request.launch, .values = std::move(values), .recording = request.recording});
}

}  // namespace shadowbox
