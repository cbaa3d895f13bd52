#pragma once
#include <ctype.h>
#include <sys/types.h>

#define WEOF ((wint_t)-1)

typedef __WINT_TYPE__ wint_t;
typedef unsigned wctype_t;
typedef int wctrans_t;

__BEGIN_DECLS
int iswalnum(wint_t), iswalpha(wint_t), iswblank(wint_t), iswcntrl(wint_t), iswdigit(wint_t), iswgraph(wint_t);
int iswlower(wint_t), iswprint(wint_t), iswpunct(wint_t), iswspace(wint_t), iswupper(wint_t), iswxdigit(wint_t);
int iswctype(wint_t, wctype_t);
wctype_t wctype(const char *);
wint_t towlower(wint_t), towupper(wint_t), towctrans(wint_t, wctrans_t);
wctrans_t wctrans(const char *);
__END_DECLS
