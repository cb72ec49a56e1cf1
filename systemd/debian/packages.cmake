# The Debian packages, for cpack. `./dev package` configures, builds and packs.

# Whoever builds them maintains them, and says so as for Debian's own tools.
set(CPACK_PACKAGE_CONTACT "Trackrod <>")
if(DEFINED ENV{DEBEMAIL})
  set(CPACK_PACKAGE_CONTACT "$ENV{DEBFULLNAME} <$ENV{DEBEMAIL}>")
endif()
string(TIMESTAMP today "%a, %d %b %Y %H:%M:%S +0000" UTC)

function(debian_package component name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "SECTION;DEPENDS;SUGGESTS" "DESCRIPTION")
  string(TOUPPER CPACK_DEBIAN_${component} key)
  set(${key}_PACKAGE_NAME ${name} PARENT_SCOPE)
  foreach(field SECTION DEPENDS SUGGESTS)
    set(${key}_PACKAGE_${field} ${arg_${field}} PARENT_SCOPE)
  endforeach()
  list(JOIN arg_DESCRIPTION "\n" description)
  set(${key}_DESCRIPTION "${description}" PARENT_SCOPE)

  set(changelog ${PROJECT_BINARY_DIR}/debian/${name}/changelog)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/changelog.in ${changelog})
  execute_process(COMMAND gzip -9nf ${changelog} COMMAND_ERROR_IS_FATAL ANY)
  install(FILES ${changelog}.gz ${CMAKE_CURRENT_LIST_DIR}/copyright DESTINATION share/doc/${name}
    COMPONENT ${component})
endfunction()

# dpkg-shlibdeps adds what is linked. These are what is opened, read or run later.
# The daemon only suggests SDL, as apt installs what is recommended, and SDL needs OpenGL.
debian_package(daemon trackrod SECTION science
  DEPENDS "systemd | systemd-standalone-sysusers | systemd-sysusers"
  SUGGESTS "trackrod-dash, trackrod-sdl, trackrod-view, udev"
  DESCRIPTION "hardware-in-the-loop driving simulator"
    "Trackrod reads a wheel and pedals, steps a car at a fixed rate, sends the"
    "steering torque back to the wheel, drives a motion platform, and publishes"
    "the car's state over ZeroMQ."
    ""
    "This is the daemon, with trackrodctl, the vehicles and tracks, the manual,"
    "and a systemd unit that installing neither enables nor starts.")
debian_package(sdl trackrod-sdl SECTION science
  DEPENDS "trackrod (= ${PROJECT_VERSION})"
  DESCRIPTION "gamepads for the Trackrod driving simulator"
    "The daemon loads this module for gamepads, and for any other device that is"
    "set to use SDL. Wheels and pedals on evdev do without it.")
debian_package(view trackrod-view SECTION science
  DEPENDS "fonts-roboto-unhinted, libegl1, libgl1" SUGGESTS trackrod
  DESCRIPTION "picture and sound for the Trackrod driving simulator"
    "An OpenGL client that shows and sounds a running Trackrod, on this computer"
    "or another, and lets the keyboard drive.")
debian_package(dash trackrod-dash SECTION science SUGGESTS trackrod
  DESCRIPTION "browser dashboard for the Trackrod driving simulator"
    "A small web server with a read-only dashboard of a running Trackrod, on this"
    "computer or another.")
debian_package(library libtrackrod0 SECTION libs
  DESCRIPTION "client library of the Trackrod driving simulator"
    "It gives a C program the state, events and commands of a running Trackrod,"
    "and a smooth pose to draw.")
debian_package(headers libtrackrod-dev SECTION libdevel
  DEPENDS "libjansson-dev, libtrackrod0 (= ${PROJECT_VERSION})"
  DESCRIPTION "headers for clients and plug-ins of the Trackrod driving simulator"
    "The headers and pkg-config file of the client library, and the one header"
    "that a plug-in of the daemon needs.")

set(CPACK_DEBIAN_DAEMON_PACKAGE_CONTROL_EXTRA postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_DAEMON_PACKAGE_CONTROL_EXTRA PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/triggers)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/lintian-overrides DESTINATION share/lintian/overrides
  RENAME trackrod COMPONENT daemon)

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(CMAKE_SYSROOT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${CMAKE_SYSROOT}/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
endif()
# The unit is filled in with the prefix, which without this would be the staging folder.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
include(CPack)
