# `client` is for the programs of this tree; libtrackrod is the same code for everyone else's.
# Of `sim` it takes only the inline vectors.
file(GLOB client_sources CONFIGURE_DEPENDS src/*.c)
add_library(client STATIC ${client_sources})
target_include_directories(client PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/sim)
target_link_libraries(client PUBLIC PkgConfig::jansson m PRIVATE zmq_driver)
target_compile_options(client PRIVATE ${strict})

set(borrowed drivers/zmq/codec.c drivers/zmq/keys.c drivers/zmq/places.c sim/types/problem.c)
list(TRANSFORM borrowed PREPEND ${PROJECT_SOURCE_DIR}/)
add_library(client_shared SHARED ${client_sources} ${borrowed})
target_include_directories(client_shared PRIVATE $<TARGET_PROPERTY:client,INCLUDE_DIRECTORIES>)
target_link_libraries(client_shared PRIVATE PkgConfig::libzmq PkgConfig::msgpack PkgConfig::jansson m)
target_compile_options(client_shared PRIVATE ${strict} -fno-semantic-interposition)
target_link_options(client_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# clang-tidy reads a file once for each command that compiles it.
set_target_properties(client_shared PROPERTIES OUTPUT_NAME trackrod VERSION ${PROJECT_VERSION} SOVERSION 0
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib EXPORT_COMPILE_COMMANDS OFF)
# Whoever has built the daemon can install.
add_dependencies(trackrod client_shared)

configure_file(trackrod.pc.in trackrod.pc @ONLY)
trackrod_package(library)
install(TARGETS client_shared LIBRARY DESTINATION lib NAMELINK_SKIP)
trackrod_package(headers)
install(TARGETS client_shared LIBRARY DESTINATION lib NAMELINK_ONLY)
install(DIRECTORY trackrod DESTINATION include)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/trackrod.pc DESTINATION lib/pkgconfig)
