# The unit is filled in while installing, as `cmake --install --prefix` can still change the prefix.
set(unit ${CMAKE_CURRENT_BINARY_DIR}/trackrod.service)
install(CODE "
  get_filename_component(bindir \"\${CMAKE_INSTALL_PREFIX}/bin\" ABSOLUTE)
  configure_file(\"${CMAKE_CURRENT_SOURCE_DIR}/trackrod.service.in\" \"${unit}\" @ONLY)")

# systemd and udev look in lib, whatever the system's library folder is.
install(FILES ${unit} DESTINATION lib/systemd/system)
install(FILES 70-trackrod.rules DESTINATION lib/udev/rules.d)
install(FILES sysusers.conf DESTINATION lib/sysusers.d RENAME trackrod.conf)
