#pragma once

// How the file browser draws a file or a folder. Each is drawn on the last item.

#include "editor/document/prompts.hpp"
#include "editor/files/listing.hpp"
#include "editor/files/thumbnails.hpp"
#include "editor/widgets/host.hpp"
#include "editor/widgets/widgets.hpp"

namespace shadowbox {

/// Whether the entries are tiles with thumbnails, rather than lines.
bool asks_for_images(const FileRequest& request);

void draw_entry_line(Widgets& ui, const FolderEntry& entry);
/// The thumbnail may be null.
void draw_entry_tile(Widgets& ui, const Host& host, const FolderEntry& entry, const Thumbnail* thumbnail);

}  // namespace shadowbox
