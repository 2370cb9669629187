// Emscripten's libc++ is built with no inlining, so its std::string fills and compares a byte at a
// time. The linker takes these members first.

#include <string>

template class std::basic_string<char>;
