# Gives a target the one translation unit in which engines differ. It holds `kParts`, and the English
# sentences of `catalogue` without their comments, so that rewording one compiles nothing else.
# WITHOUT has patterns for the names of the catalogue's files that the target leaves out.
function(add_parts target)
  cmake_parse_arguments(PARSE_ARGV 1 parts "" "SPEED_UPS;RARE_KINDS" WITHOUT)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/catalogue/*.txt)
  foreach(name IN LISTS parts_WITHOUT)
    list(FILTER files EXCLUDE REGEX "/${name}\\.txt$")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(sentences "")
  foreach(file IN LISTS files)
    file(READ ${file} text)
    string(REGEX REPLACE "\n#[^\n]*" "" text "\n${text}")
    string(APPEND sentences "${text}")
  endforeach()

  set(source ${CMAKE_CURRENT_BINARY_DIR}/${target}_parts.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <string_view>
#include "base/parts.h"
namespace schedscope {
const Parts kParts{.speed_ups = @parts_SPEED_UPS@, .rare_kinds = @parts_RARE_KINDS@};
constexpr char kSentences[] = R"catalogue(@sentences@)catalogue";
extern const std::string_view kEnglishCatalogue{kSentences, sizeof kSentences - 1};
}
]])
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
