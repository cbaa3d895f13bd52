// Wide strings, their conversions and the `_l` functions, in the C locale.
#include "check.h"
#include <errno.h>
#include <xlocale.h>

static void strings(void) {
    wchar_t text[16], *rest;
    CHECK(wcslen(L"\x4e2d\x6587") == 2 && wcsnlen(L"cat", 2) == 2);
    CHECK(!wcscmp(wcsncat(wcscat(wcscpy(text, L"a"), L"b"), L"cd", 1), L"abc"));
    CHECK(wcscmp(L"a", L"b") < 0 && !wcsncmp(L"ab", L"ac", 1) && !wcscasecmp(L"Cat", L"cAT"));
    CHECK(wcschr(text, 0) == text + 3 && !wcschr(text, 'x') && wcsrchr(text, 'b') == text + 1);
    CHECK(wcsstr(text, L"bc") == text + 1 && wcsstr(text, L"") == text && !wcsstr(L"\x100\x100", L"\x1"));
    CHECK(wcsspn(text, L"ba") == 2 && wcscspn(text, L"c") == 2 && !wcspbrk(text, L"xy"));
    CHECK(wcslcpy(text, L"kitten", 4) == 6 && !wcscmp(text, L"kit") && wcsxfrm(NULL, text, 0) == 3);
    CHECK(!wmemcmp(wcsncpy(wmemset(text, 'x', 5), L"a", 3), L"a\0\0x", 4) && wmemchr(text, 'x', 5) == text + 3);
    wcscpy(text, L",a,,b");
    CHECK(!wcscmp(wcstok(text, L",", &rest), L"a") && !wcscmp(wcstok(NULL, L",", &rest), L"b"));
    CHECK(!wcstok(NULL, L",", &rest));
    CHECK(wcstol(L" -0x1f\x131", &rest, 0) == -31 && *rest == 0x131 && wcstod(L"2.5e1", NULL) == 25);
    CHECK(iswalpha('a') && !iswalpha(0x4e2d) && iswctype('7', wctype("digit")) && !wctype("cat"));
    CHECK(towctrans('a', wctrans("toupper")) == 'A');
}

static void conversions(void) {
    wchar_t wide[8];
    char narrow[8];
    CHECK(MB_CUR_MAX == 1 && btowc(0xe9) == 0xe9 && btowc(EOF) == WEOF && wctob(0x100) == EOF);
    CHECK(mbrtowc(wide, "\xe9", 1, NULL) == 1 && wide[0] == 0xe9 && mbrlen("", 1, NULL) == 0);
    CHECK(mbrtowc(wide, "a", 0, NULL) == (size_t)-2);
    CHECK(wcrtomb(narrow, 0x100, NULL) == (size_t)-1 && errno == EILSEQ);
    CHECK(mbstowcs(NULL, "cat", 0) == 3 && wcstombs(narrow, L"cat", 8) == 3 && !strcmp(narrow, "cat"));
    const char *from = "cats";
    CHECK(mbsnrtowcs(wide, &from, 3, 8, NULL) == 3 && *from == 's');
    CHECK(mbsrtowcs(wide + 3, &from, 5, NULL) == 1 && !from && !wcscmp(wide, L"cats"));
    CHECK(swprintf(wide, 8, L"%d %ls%s", 9, L"ca", "ts") == 6 && !wcscmp(wide, L"9 cats"));
    CHECK(swprintf(wide, 3, L"%d", 1234) == -1 && errno == EOVERFLOW && !wcscmp(wide, L"12"));

    FILE *file = tmpfile();
    CHECK(fputwc('a', file) == 'a' && fwprintf(file, L"%d", 1) == 1 && fputwc(0x100, file) == WEOF);
    rewind(file);
    CHECK(ungetwc(getwc(file), file) == 'a' && getwc(file) == 'a' && getwc(file) == '1' && getwc(file) == WEOF);
}

static void locales(void) {
    char text[16];
    int number;
    locale_t c = newlocale(LC_ALL_MASK, "C", NULL);
    CHECK(c && !newlocale(LC_ALL_MASK, "no such place", NULL) && errno == ENOENT);
    CHECK(uselocale(c) == LC_GLOBAL_LOCALE && uselocale(LC_GLOBAL_LOCALE) == c);
    CHECK(snprintf_l(text, sizeof text, c, "%d %.1f", 9, 2.5) == 5 && !strcmp(text, "9 2.5"));
    CHECK(sscanf_l(text, NULL, "%d", &number) == 1 && number == 9);
    CHECK(isdigit_l('7', c) && toupper_l('a', c) == 'A' && strcoll_l("B", "a", c) < 0);
    CHECK(strxfrm_l(text, "cat", sizeof text, c) == 3 && *localeconv_l(c)->decimal_point == '.');
    CHECK(freelocale(c) == 0 && freelocale(LC_GLOBAL_LOCALE) == -1);
}

int main(void) {
    strings();
    conversions();
    locales();
}
