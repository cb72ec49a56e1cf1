find_library(CIVETWEB_LIBRARY civetweb)
find_path(CIVETWEB_HEADERS civetweb.h)
if(NOT CIVETWEB_LIBRARY OR NOT CIVETWEB_HEADERS)
  message(STATUS "trackrod-dash is left out, as it needs civetweb (libcivetweb-dev)")
  return()
endif()

file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
add_custom_command(OUTPUT page.c DEPENDS embed.cmake ${page} VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DFILES=${page}" -DOUTPUT=page.c -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(trackrod-dash ${sources} page.c)
target_include_directories(trackrod-dash PRIVATE . ${CIVETWEB_HEADERS})
target_link_libraries(trackrod-dash PRIVATE client usage ${CIVETWEB_LIBRARY} Threads::Threads m)
target_compile_options(trackrod-dash PRIVATE ${strict})
trackrod_package(dash)
trackrod_program(trackrod-dash)
