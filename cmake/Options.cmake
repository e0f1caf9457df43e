# What every target of ours is compiled with.

function(plumb_set_options target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden
    CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF CXX_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /fp:precise /utf-8 $<$<BOOL:${PLUMB_WERROR}>:/WX>)
  else()
    # A fused multiply-add rounds differently, and results must be the same on every CPU.
    target_compile_options(${target} PRIVATE
      -ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow -Wvla
      $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
      $<$<BOOL:${PLUMB_WERROR}>:-Werror>)
  endif()
endfunction()
