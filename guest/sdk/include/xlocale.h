#pragma once
#include <locale.h>
#include <wchar.h>

#define LC_COLLATE_MASK 0x1
#define LC_CTYPE_MASK 0x2
#define LC_MESSAGES_MASK 0x4
#define LC_MONETARY_MASK 0x8
#define LC_NUMERIC_MASK 0x10
#define LC_TIME_MASK 0x20
#define LC_ALL_MASK 0x3f
#define LC_GLOBAL_LOCALE ((locale_t)-1)
#define LC_C_LOCALE ((locale_t)0)
#define MB_CUR_MAX_L(locale) (___mb_cur_max_l(locale))

typedef struct _xlocale *locale_t;

__BEGIN_DECLS
locale_t newlocale(int, const char *, locale_t), duplocale(locale_t), uselocale(locale_t);
int freelocale(locale_t);
const char *querylocale(int, locale_t);
struct lconv *localeconv_l(locale_t);
int ___mb_cur_max_l(locale_t);

#define __CLASS(name) int is##name##_l(int, locale_t), isw##name##_l(wint_t, locale_t)
__CLASS(alnum); __CLASS(alpha); __CLASS(blank); __CLASS(cntrl); __CLASS(digit); __CLASS(graph);
__CLASS(lower); __CLASS(print); __CLASS(punct); __CLASS(space); __CLASS(upper); __CLASS(xdigit);
#undef __CLASS
int tolower_l(int, locale_t), toupper_l(int, locale_t);
wint_t towlower_l(wint_t, locale_t), towupper_l(wint_t, locale_t);
int iswctype_l(wint_t, wctype_t, locale_t);
wctype_t wctype_l(const char *, locale_t);

int strcoll_l(const char *, const char *, locale_t), wcscoll_l(const wchar_t *, const wchar_t *, locale_t);
size_t strxfrm_l(char *, const char *, size_t, locale_t), wcsxfrm_l(wchar_t *, const wchar_t *, size_t, locale_t);
int strcasecmp_l(const char *, const char *, locale_t), strncasecmp_l(const char *, const char *, size_t, locale_t);
size_t strftime_l(char *, size_t, const char *, const struct tm *, locale_t);
char *strptime_l(const char *, const char *, struct tm *, locale_t);

long strtol_l(const char *, char **, int, locale_t);
long long strtoll_l(const char *, char **, int, locale_t);
unsigned long strtoul_l(const char *, char **, int, locale_t);
unsigned long long strtoull_l(const char *, char **, int, locale_t);
float strtof_l(const char *, char **, locale_t);
double strtod_l(const char *, char **, locale_t);
long double strtold_l(const char *, char **, locale_t);

wint_t btowc_l(int, locale_t);
int wctob_l(wint_t, locale_t);
int mbtowc_l(wchar_t *, const char *, size_t, locale_t);
size_t mbrlen_l(const char *, size_t, mbstate_t *, locale_t);
size_t mbrtowc_l(wchar_t *, const char *, size_t, mbstate_t *, locale_t);
size_t wcrtomb_l(char *, wchar_t, mbstate_t *, locale_t);
size_t mbsrtowcs_l(wchar_t *, const char **, size_t, mbstate_t *, locale_t);
size_t mbsnrtowcs_l(wchar_t *, const char **, size_t, size_t, mbstate_t *, locale_t);
size_t wcsnrtombs_l(char *, const wchar_t **, size_t, size_t, mbstate_t *, locale_t);

int printf_l(locale_t, const char *, ...), fprintf_l(FILE *, locale_t, const char *, ...);
int sprintf_l(char *, locale_t, const char *, ...), asprintf_l(char **, locale_t, const char *, ...);
int snprintf_l(char *, size_t, locale_t, const char *, ...);
int vsnprintf_l(char *, size_t, locale_t, const char *, va_list), vasprintf_l(char **, locale_t, const char *, va_list);
int sscanf_l(const char *, locale_t, const char *, ...), vsscanf_l(const char *, locale_t, const char *, va_list);
__END_DECLS
