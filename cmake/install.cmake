# The installed tree, which may be moved, and its packages.
add_custom_command(TARGET mapc POST_BUILD COMMAND mapc help --man > mapc.1 BYPRODUCTS mapc.1)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(mapc-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

install(TARGETS mapc DESTINATION bin)
install(TARGETS mapc_runtime DESTINATION lib/mapc)
install(DIRECTORY runtime DESTINATION lib/mapc)
install(FILES packaging/mapc-config.cmake ${PROJECT_BINARY_DIR}/mapc-config-version.cmake
        DESTINATION lib/cmake/mapc)
install(FILES ${PROJECT_BINARY_DIR}/mapc.1 DESTINATION share/man/man1)
install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions RENAME mapc)
install(FILES packaging/completion.zsh DESTINATION share/zsh/vendor-completions RENAME _mapc)
install(DIRECTORY packaging/editors DESTINATION share/mapc PATTERN node_modules EXCLUDE)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/mapc)
install(FILES LICENSE DESTINATION share/doc/mapc RENAME copyright)
install(DIRECTORY docs examples DESTINATION share/doc/mapc USE_SOURCE_PERMISSIONS)

list(JOIN required_packages ", " depends)
list(JOIN optional_packages ", " recommends)
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The mapc project")
set(CPACK_PACKAGE_DESCRIPTION "mapc compiles a mapping job, written as text, to a readable C program
and from that to a small native executable.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gcc, libc6-dev, tzdata, ${depends}")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "${recommends}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS cmake)
include(CPack)
