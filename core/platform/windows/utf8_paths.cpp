#include <windows.h>
#include <locale>

/// g++ 12 writes a path as UTF-8 but reads one in the C locale, which spoils every name that is not ASCII.
/// The linker puts this in the place of that conversion, std::codecvt<wchar_t, char>::do_in.
extern "C" std::codecvt_base::result shadowbox_widen_utf8(
    const void* /*facet*/, std::mbstate_t& /*state*/, const char* from, const char* from_end,
    const char*& from_next, wchar_t* to, wchar_t* to_end,
    wchar_t*& to_next) asm("__wrap_" SHADOWBOX_WIDENING);

std::codecvt_base::result shadowbox_widen_utf8(const void* /*facet*/, std::mbstate_t& /*state*/,
                                               const char* from, const char* from_end, const char*& from_next,
                                               wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
  const int count = to == to_end ? 0
                                 : MultiByteToWideChar(CP_UTF8, 0, from, static_cast<int>(from_end - from),
                                                       to, static_cast<int>(to_end - to));
  from_next = count > 0 ? from_end : from;
  to_next = to + count;
  return from_next == from_end ? std::codecvt_base::ok : std::codecvt_base::partial;
}
