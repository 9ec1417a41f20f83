# What is installed besides the program and its manual, and the .deb that `cpack` makes of it all.
set(data ${CMAKE_INSTALL_DATADIR})
install(DIRECTORY presets/ DESTINATION ${data}/fxrender/presets)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES completions/fxrender.bash DESTINATION ${data}/bash-completion/completions
        RENAME fxrender)
install(FILES completions/_fxrender DESTINATION ${data}/zsh/vendor-completions)
install(FILES completions/fxrender.fish DESTINATION ${data}/fish/vendor_completions.d)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The fxrender authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Draws radars, alerts, marching dashes and your own shaders with no window or\nGPU, and encodes them as MP4, WebM, GIF and other loops.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# EGL, the driver and libvips are loaded at run time, so the linker's list lacks them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libegl1, libegl-mesa0, libgl1-mesa-dri, libvips42t64 | libvips42, fonts-inter")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-liberation, fonts-noto-core, fonts-noto-cjk")
include(CPack)
