cmake_minimum_required(VERSION 3.24)
project(place_pods LANGUAGES CXX)

find_package(schedscope 0.1 REQUIRED)

add_executable(place_pods place_pods.cpp)
target_link_libraries(place_pods PRIVATE schedscope::core)
