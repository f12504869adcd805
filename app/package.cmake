# The Debian package. dpkg-shlibdeps finds the libraries that the program links.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME shadowbox)
set(CPACK_PACKAGE_CONTACT "The Shadowbox project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "sandbox and level editor for 2D collision by projection")
set(CPACK_PACKAGE_DESCRIPTION "Tune collision rules live, step through a tick, check every key sequence for
faults, and build and play levels. The core is included as a C++ library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# OpenGL and the fonts are looked for at run time, so nothing links them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libgl1, fonts-inter, fonts-jetbrains-mono, fonts-font-awesome, hicolor-icon-theme")
# Their triggers register the file types and the desktop entry.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "shared-mime-info, desktop-file-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libhwy-dev, fonts-wqy-microhei")
include(CPack)
