# Puts the English sentences of `catalogue` into the program, without their comments. They get a
# translation unit of their own, so that rewording one compiles nothing else.
file(GLOB catalogue_files CONFIGURE_DEPENDS catalogue/*.txt)
if(SCHEDSCOPE_SMALL)
  list(FILTER catalogue_files EXCLUDE REGEX "/diagnose[^/]*$")
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${catalogue_files})

set(sentences "")
foreach(file IN LISTS catalogue_files)
  file(READ ${file} text)
  string(REGEX REPLACE "\n#[^\n]*" "" text "\n${text}")
  string(APPEND sentences "${text}")
endforeach()

set(english_catalogue ${CMAKE_CURRENT_BINARY_DIR}/english_catalogue.cpp)
file(CONFIGURE OUTPUT ${english_catalogue} @ONLY CONTENT [[
#include <string_view>
namespace schedscope {
constexpr char kSentences[] = R"catalogue(@sentences@)catalogue";
extern const std::string_view kEnglishCatalogue{kSentences, sizeof kSentences - 1};
}
]])
target_sources(schedscope_base PRIVATE ${english_catalogue})
set_source_files_properties(${english_catalogue} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
