cmake_minimum_required(VERSION 3.25)
project(figures LANGUAGES CXX)

find_package(reelmath 0.1 REQUIRED)

add_executable(figures figures.cpp)
target_link_libraries(figures PRIVATE reelmath::reelmath)
