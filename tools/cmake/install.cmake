# What `cmake --install` installs. The headers and libraries are internal.
include(GNUInstallDirs)

install(TARGETS bsp-to-glb)
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}")
if(WIN32)
  return()
endif()
install(PROGRAMS "$<TARGET_FILE_DIR:bsp-to-glb>/decode-phy" TYPE BIN)

# The converter prints these from its option definitions, so it has to run here.
if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  return()
endif()
function(install_generated format folder name)
  set(file "${PROJECT_BINARY_DIR}/manual.${format}")
  add_custom_command(OUTPUT "${file}"
    COMMAND bsp-to-glb --generate ${format} > "${file}" DEPENDS bsp-to-glb VERBATIM)
  add_custom_target(manual-${format} ALL DEPENDS "${file}")
  install(FILES "${file}" DESTINATION "${folder}" RENAME ${name})
endfunction()
install_generated(man "${CMAKE_INSTALL_MANDIR}/man1" bsp-to-glb.1)
install_generated(bash "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" bsp-to-glb)
install_generated(zsh "${CMAKE_INSTALL_DATADIR}/zsh/site-functions" _bsp-to-glb)
install_generated(fish "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d" bsp-to-glb.fish)
