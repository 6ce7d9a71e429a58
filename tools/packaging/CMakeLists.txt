include(CMakePackageConfigHelpers)

set(cmake_dir "${CMAKE_INSTALL_LIBDIR}/cmake/PerfectSwitch")
set(pkgconfig_dir "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
set(clang_config_dir "${CMAKE_INSTALL_DATADIR}/perfect-switch")

# Installed files find each other by relative paths, so the prefix can move.
function(path_between variable from to)
  cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
  cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
  cmake_path(RELATIVE_PATH to BASE_DIRECTORY "${from}")
  set(${variable} "${to}" PARENT_SCOPE)
endfunction()
path_between(pkgconfig_to_include "${pkgconfig_dir}" "${CMAKE_INSTALL_INCLUDEDIR}")
path_between(clang_config_to_lib "${clang_config_dir}" "${CMAKE_INSTALL_LIBDIR}")
path_between(clang_config_to_include "${clang_config_dir}" "${CMAKE_INSTALL_INCLUDEDIR}")

install(TARGETS PerfectHash EXPORT PerfectSwitchTargets)
if(TARGET perfect-hash)
  install(TARGETS perfect-hash EXPORT PerfectSwitchTargets)
  install(FILES ../perfect-hash/perfect-hash.1
    DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/" TYPE INCLUDE)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" TYPE DOC)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" TYPE DOC OPTIONAL)

install(EXPORT PerfectSwitchTargets NAMESPACE PerfectSwitch::
  DESTINATION "${cmake_dir}")
math(EXPR pointer_bits "${CMAKE_SIZEOF_VOID_P} * 8")
configure_package_config_file(PerfectSwitchConfig.cmake.in
  PerfectSwitchConfig.cmake
  INSTALL_DESTINATION "${cmake_dir}"
  PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR
  NO_SET_AND_CHECK_MACRO)
# The plugin and the command run on the host, whatever a project is built for.
write_basic_package_version_file(PerfectSwitchConfigVersion.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES
  "${CMAKE_CURRENT_BINARY_DIR}/PerfectSwitchConfig.cmake"
  "${CMAKE_CURRENT_BINARY_DIR}/PerfectSwitchConfigVersion.cmake"
  PerfectHashHeader.cmake
  PerfectSwitchEnable.cmake
  PerfectSwitchLink.cmake
  DESTINATION "${cmake_dir}")

configure_file(perfect-hash.pc.in perfect-hash.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/perfect-hash.pc"
  DESTINATION "${pkgconfig_dir}")

if(TARGET PerfectSwitch)
  install(TARGETS PerfectSwitch LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
  set_property(TARGET PerfectSwitchPass
    PROPERTY OUTPUT_NAME PerfectSwitchPass-${LLVM_VERSION_MAJOR})
  install(TARGETS PerfectSwitchPass)

  # These files carry the plugin's digest, which is known once it is built.
  set(digest "@digest@")
  set(include_plain_config "@clang-${LLVM_VERSION_MAJOR}.cfg")
  function(install_with_digest template name destination)
    configure_file(${template} ${name}.in @ONLY)
    set(script "${CMAKE_CURRENT_SOURCE_DIR}/InsertDigest.cmake")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${name}")
    add_custom_command(OUTPUT "${output}"
      COMMAND "${CMAKE_COMMAND}" "-Dplugin=$<TARGET_FILE:PerfectSwitch>"
              "-Doutput=${output}" -P "${script}"
      DEPENDS PerfectSwitch "${output}.in" "${script}"
      VERBATIM)
    target_sources(flag-files PRIVATE "${output}")
    install(FILES "${output}" DESTINATION "${destination}")
  endfunction()

  add_custom_target(flag-files ALL)
  foreach(variant IN ITEMS "" -lto)
    set(suffix "${LLVM_VERSION_MAJOR}${variant}")
    install_with_digest(clang${variant}.cfg.in clang-${suffix}.cfg
      "${clang_config_dir}")
    install_with_digest(perfect-switch${variant}.pc.in
      perfect-switch-${suffix}.pc "${pkgconfig_dir}")
  endforeach()

  set(flavor "-llvm${LLVM_VERSION_MAJOR}")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "clang-${LLVM_VERSION_MAJOR}, lld-${LLVM_VERSION_MAJOR}")
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_NAME perfect-switch)
  set(CPACK_PACKAGE_FILE_NAME
    "perfect-switch-${PROJECT_VERSION}${flavor}-${CMAKE_SYSTEM_PROCESSOR}")
  set(CPACK_PACKAGE_CONTACT "PerfectSwitch" CACHE STRING
    "The maintainer that a package names")
  set(CPACK_PACKAGE_DESCRIPTION
    "An LLVM pass plugin, and the hash generator as a command and a library.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  include(CPack)
endif()
