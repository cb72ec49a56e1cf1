cmake_minimum_required(VERSION 3.22)
project(Trackrod VERSION 0.3.1 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(TRACKROD_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")
option(TRACKROD_PACKAGES "Split the installation into Debian packages, for cpack")

set(CMAKE_C_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_definitions(_GNU_SOURCE TRACKROD_VERSION="${PROJECT_VERSION}")
# Contraction into fused multiply-adds would make the bits depend on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-plt)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  # Debian 12's GCC crashes as it vectorises a loop around fmax. The step's vectors are explicit.
  add_compile_options(-fno-tree-loop-vectorize)
endif()
add_link_options(LINKER:-z,now LINKER:--as-needed)
if(TRACKROD_SANITIZE)
  add_compile_options(-fsanitize=${TRACKROD_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${TRACKROD_SANITIZE})
elseif(CMAKE_BUILD_TYPE STREQUAL Release)
  # The stages are separate files, but one function once linked.
  set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
foreach(package sleef yaml-0.1 jansson libevdev sdl2 libzmq msgpack libsystemd libzstd)
  pkg_check_modules(${package} REQUIRED IMPORTED_TARGET ${package})
endforeach()
find_library(CSV_LIBRARY csv REQUIRED)

# A library of the product. It sees its own headers and those of what it links, and no others.
function(trackrod_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADERS" "SOURCES;USES")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${arg_HEADERS})
  target_link_libraries(${name} PUBLIC ${arg_USES})
  target_compile_options(${name} PRIVATE ${strict})
  set_property(GLOBAL APPEND PROPERTY TRACKROD_LIBRARIES ${name})
endfunction()
set(strict -Wall -Wextra -Wconversion -Wshadow -Werror)

# Names the package of what is installed from here on.
macro(trackrod_package name)
  if(TRACKROD_PACKAGES)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME ${name})
  endif()
endmacro()
set(zsh_folder share/zsh/site-functions)
if(TRACKROD_PACKAGES)
  set(zsh_folder share/zsh/vendor-completions)
endif()

# Installs a program, with its completion and the manual page that it prints itself.
function(trackrod_program name)
  set(shells ${PROJECT_SOURCE_DIR}/drivers/usage/shells)
  set(page ${PROJECT_BINARY_DIR}/share/man/man1/${name}.1)
  install(TARGETS ${name} DESTINATION bin ${ARGN})
  install(FILES ${shells}/completion.bash DESTINATION share/bash-completion/completions RENAME ${name})
  install(FILES ${shells}/completion.fish DESTINATION share/fish/vendor_completions.d RENAME ${name}.fish)
  install(FILES ${shells}/completion.zsh DESTINATION ${zsh_folder} RENAME _${name})
  if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
    message(STATUS "Leaving out the manual page of ${name}: it needs CMAKE_CROSSCOMPILING_EMULATOR")
    return()
  endif()
  add_custom_command(TARGET ${name} POST_BUILD BYPRODUCTS ${page}.gz
    COMMAND ${name} --manual > ${page} COMMAND gzip -9nf ${page})
  install(FILES ${page}.gz DESTINATION share/man/man1 ${ARGN})
endfunction()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/man/man1)

trackrod_library(types HEADERS sim/types SOURCES sim/types/*.c)
trackrod_library(sim HEADERS sim
  SOURCES sim/*.c sim/vehicle/*.c sim/vehicle/assists/*.c
    sim/world/*.c sim/collision/*.c sim/motion/*.c sim/pilot/*.c sim/cueing/*.c sim/lab/*.c
  USES types PkgConfig::sleef m)
# Keeps machine code beside the link-time form, so that a test can list what the step calls.
target_compile_options(sim PRIVATE $<$<AND:$<C_COMPILER_ID:GNU>,$<CONFIG:Release>>:-ffat-lto-objects>)
trackrod_library(load HEADERS sim SOURCES sim/load/*.c
  USES sim PkgConfig::yaml-0.1 PkgConfig::jansson ${CSV_LIBRARY})
trackrod_library(input_driver HEADERS drivers
  SOURCES drivers/input/*.c drivers/evdev/*.c drivers/sdl/module.c
  USES types PkgConfig::libevdev ${CMAKE_DL_LIBS} m)
trackrod_library(zmq_driver HEADERS drivers SOURCES drivers/zmq/*.c
  USES types PkgConfig::libzmq PkgConfig::msgpack PkgConfig::jansson)
trackrod_library(mcap_driver HEADERS drivers SOURCES drivers/mcap/*.c USES types PkgConfig::libzstd)
trackrod_library(can_driver HEADERS drivers SOURCES drivers/can/*.c USES types m)
trackrod_library(udp_driver HEADERS drivers SOURCES drivers/udp/*.c USES types m)
trackrod_library(platform_driver HEADERS drivers SOURCES drivers/platform/*.c USES udp_driver m)
trackrod_library(usage HEADERS drivers SOURCES drivers/usage/*.c USES types)
trackrod_library(daemon HEADERS daemon
  SOURCES daemon/setup.c daemon/plugin.c daemon/stop_signals.c daemon/*/*.c
  USES load platform_driver can_driver input_driver zmq_driver mcap_driver udp_driver usage
    PkgConfig::libsystemd Threads::Threads)

add_library(sdl MODULE drivers/sdl/joystick.c drivers/sdl/haptic.c drivers/sdl/library.c)
target_include_directories(sdl PRIVATE drivers sim/types)
target_link_libraries(sdl PRIVATE PkgConfig::sdl2 Threads::Threads)
target_compile_options(sdl PRIVATE ${strict} -fvisibility=hidden)
set_target_properties(sdl PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/trackrod)

add_executable(trackrod daemon/main.c)
add_dependencies(trackrod sdl)
target_link_libraries(trackrod PRIVATE daemon)
target_compile_options(trackrod PRIVATE ${strict})

add_subdirectory(clients/lib)
add_executable(trackrodctl clients/ctl/main.c clients/ctl/ask.c clients/ctl/usage.c clients/ctl/watch.c)
target_link_libraries(trackrodctl PRIVATE client zmq_driver usage)
target_compile_options(trackrodctl PRIVATE ${strict})

add_subdirectory(clients/view)

add_library(abs MODULE clients/examples/abs.c)
target_include_directories(abs PRIVATE sim/types)
target_compile_options(abs PRIVATE ${strict})
set_target_properties(abs PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)

# The programs find their data at ../share/trackrod, here as when installed.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/config ${PROJECT_BINARY_DIR}/share/trackrod SYMBOLIC)
add_subdirectory(clients/dash)

trackrod_package(sdl)
install(TARGETS sdl DESTINATION lib/trackrod)
trackrod_package(headers)
install(FILES sim/types/trackrod/plugin.h DESTINATION include/trackrod)
trackrod_package(daemon)
trackrod_program(trackrod)
trackrod_program(trackrodctl)
install(DIRECTORY config/ DESTINATION share/trackrod)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/trackrod)
install(DIRECTORY docs DESTINATION share/doc/trackrod)
install(DIRECTORY clients/examples DESTINATION share/doc/trackrod/clients)
add_subdirectory(systemd)
if(TRACKROD_PACKAGES)
  include(systemd/debian/packages.cmake)
endif()

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
