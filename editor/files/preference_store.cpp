#include "editor/files/preference_store.hpp"

#include <algorithm>

namespace shadowbox {

Result<void> PreferenceStore::store() {
  if (values == stored_) return {};
  // Another window may have opened files meanwhile.
  Preferences on_disk = folder_.empty() ? values : Preferences::load(folder_);
  if (values.recent != stored_.recent)
    std::for_each(values.recent.rbegin(), values.recent.rend(),
                  [&](const std::string& path) { on_disk.add_recent(path); });
  values.recent = on_disk.recent;
  stored_ = values;
  return values.save(folder_);
}

}  // namespace shadowbox
