#pragma once

// The whole picture of a session, for the window, play mode and `render` alike.

#include "editor/debugger/session.hpp"
#include "editor/files/preferences.hpp"
#include "editor/view/overlays/tool_preview.hpp"

namespace shadowbox {

/// The field with its overlays, and the rulers round it in the rest of `area`.
DrawList field_picture(Session& session, const Preferences& preferences, const Camera& camera,
                       const Rect& area, double scale, const ToolPreview& preview = {});

/// Only the game, filling the area: the whole field if it is small enough, and otherwise what is round the
/// player.
DrawList play_picture(Session& session, const Preferences& preferences, const Rect& area);

/// Points the camera at the pair on show, with room round it. Does nothing when there is none.
void close_in_on_pair(Camera& camera, Session& session, double scale);

}  // namespace shadowbox
