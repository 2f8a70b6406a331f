project('atomopt-driver', 'c', default_options: ['c_std=c11', 'warning_level=2'])

# atomopt.pc brings the LLVM that the library was built for.
executable('driver', 'driver.c', dependencies: dependency('atomopt'))
