#include "editor/files/preference_store.hpp"

namespace shadowbox {

Result<void> PreferenceStore::store() {
  if (values == stored_) return {};
  // Another window may have stored changes of its own meanwhile.
  Preferences on_disk = folder_.empty() ? values : Preferences::load(folder_);
  on_disk.take_changes(stored_, values);
  values.recent = on_disk.recent;
  stored_ = values;
  return on_disk.save(folder_);
}

}  // namespace shadowbox
