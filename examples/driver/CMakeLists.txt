cmake_minimum_required(VERSION 3.16)
project(atomopt-driver C)

# atomopt.pc brings the LLVM that the library was built for.
find_package(PkgConfig REQUIRED)
pkg_check_modules(ATOMOPT REQUIRED IMPORTED_TARGET atomopt)

add_executable(driver driver.c)
target_compile_features(driver PRIVATE c_std_11)
target_link_libraries(driver PRIVATE PkgConfig::ATOMOPT)
