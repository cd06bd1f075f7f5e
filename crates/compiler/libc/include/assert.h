// Meant to be included again, after NDEBUG changes.
#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) \
  ((__VA_ARGS__) ? (void)0 : __spanlab_fail("assertion failed: " #__VA_ARGS__, __SPANLAB_LOCATION__))
#endif

#define static_assert _Static_assert

_Noreturn void __spanlab_fail(const char *, unsigned);
