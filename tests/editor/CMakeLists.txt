foreach(subject document document_random editing files dragging workflow)
  plumb_add_test(${subject} SOURCES test_${subject}.c LIBRARIES plumb_editor)
  target_compile_definitions(test_${subject} PRIVATE _XOPEN_SOURCE=700)
endforeach()
target_include_directories(test_document_random PRIVATE ${PROJECT_SOURCE_DIR}/scene/src)

add_test(NAME editor_window
  COMMAND xvfb-run --auto-servernum --server-args "-screen 0 800x450x24 -noreset"
          bash ${CMAKE_CURRENT_SOURCE_DIR}/window.sh $<TARGET_FILE:plumb_cli>)
if(PLUMB_SANITIZE MATCHES thread)
  # The sanitizer cannot see how Mesa's own threads synchronise, so do without them.
  set_tests_properties(editor_window PROPERTIES
    ENVIRONMENT "LP_NUM_THREADS=0;MESA_SHADER_CACHE_DISABLE=true")
endif()
