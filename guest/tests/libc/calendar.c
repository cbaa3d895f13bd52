// strptime's conversions and flags, and local time under TZ.
#include <time.h>
#include "check.h"

static struct tm fields;

// The date, time, weekday and day of the year, and then what is left of the text.
static const char *parsed(const char *text, const char *template) {
    static char line[100];
    fields = (struct tm){0};
    const char *rest = strptime(text, template, &fields);
    snprintf(line, sizeof line, "%d-%d-%d %d:%d:%d %d %d|%s", fields.tm_year + 1900, fields.tm_mon + 1, fields.tm_mday,
             fields.tm_hour, fields.tm_min, fields.tm_sec, fields.tm_wday, fields.tm_yday, rest ? rest : "");
    return rest ? line : "refused";
}

static const char *cases[][3] = {
    {"Sun, 06 Nov 1994 08:49:37 GMT", "%a, %d %b %Y %T %Z", "1994-11-6 8:49:37 0 309|"},
    {"Sun Nov  6 08:49:37 1994!", "%c", "1994-11-6 8:49:37 0 309|!"},
    {"Sun Nov  6 08:49:37 UTC 1994", "%+", "1994-11-6 8:49:37 0 309|"},
    {"12:00 PST", "%R %Z", "refused"},
    {"sep 5, 2020", "%B %e, %Y", "2020-9-5 0:0:0 6 248|"},
    {"SEPTEMBER friday", "%b %a", "1900-9-0 0:0:0 5 0|"},
    {"Sep", "%OB", "refused"},
    {"12:30:05 am", "%r", "1900-1-0 0:30:5 0 0|"},
    {"1PM", "%l%p", "1900-1-0 13:0:0 0 0|"},
    {"02/29/68", "%x", "2068-2-29 0:0:0 3 59|"},
    {"69", "%Ey", "1969-1-0 0:0:0 0 0|"},
    {"18 05", "%C %y", "1805-1-0 0:0:0 0 0|"},
    {"05 21", "%y %C", "2105-1-0 0:0:0 0 0|"},
    {"2023-02-31", "%F", "2023-2-31 0:0:0 5 61|"},
    {"2023 366", "%Y %j", "2024-1-1 0:0:0 1 0|"},
    {"2021 10 3", "%Y %U %w", "2021-3-10 0:0:0 3 68|"},
    {"2020 02 7", "%Y %V %u", "2020-1-12 0:0:0 0 11|"},
    {"2024 00", "%Y %W", "refused"},
    {"+012345", "%+7Y", "12345-1-0 0:0:0 0 0|"},
    {"123", "%01d%m", "refused"},
    {"23:59:60", "%X", "1900-1-0 23:59:60 0 0|"},
    {"24", "%H", "refused"},
    {"10:", "%H:%M", "1900-1-0 10:0:0 0 0|"},
    {" 86400%", "%s%%", "1970-1-2 0:0:0 5 1|"},
    {"2000-01-01 01:00 +0530", "%F %R %z", "1999-12-31 19:30:0 5 364|"},
    {"+05:30", "%z", "refused"},
    {"Z", "%z", "refused"},
    {"a \tb", "a%nb", "1900-1-0 0:0:0 0 0|"},
    {"ab", "a%tb", "refused"},
    {"5", "%-d", "refused"},
    {"2020", "%G", "refused"},
};

static const char *shown(const struct tm *time) {
    static char line[100];
    strftime(line, sizeof line, "%F %T %Z %z", time);
    return line;
}

static time_t local(int month, int day, int hour, int isDaylight) {
    fields = (struct tm){.tm_year = 124, .tm_mon = month - 1, .tm_mday = day, .tm_hour = hour, .tm_isdst = isDaylight};
    return mktime(&fields);
}

int main(void) {
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) CHECK_STRING(parsed(cases[i][0], cases[i][1]), cases[i][2]);

    time_t summer = 1720000000;
    CHECK_STRING(shown(localtime(&summer)), "2024-07-03 09:46:40 UTC +0000");
    CHECK_STRING(shown(gmtime(&(time_t){summer * 1000})), "56474-08-18 09:46:40 UTC +0000");
    setenv("TZ", "America/Los_Angeles", 1);
    CHECK_STRING(shown(localtime(&summer)), "2024-07-03 02:46:40 PDT -0700");
    CHECK(localtime(&summer)->tm_gmtoff == -7 * 3600 && gmtime(&summer)->tm_hour == 9);
    CHECK(timezone == 8 * 3600 && daylight == 1 && !strcmp(tzname[0], "PST") && !strcmp(tzname[1], "PDT"));
    CHECK_STRING(ctime(&summer), "Wed Jul  3 02:46:40 2024\n");
    CHECK(local(7, 3, 2, -1) == summer - 2800 && fields.tm_isdst == 1);
    CHECK(local(7, 3, 2, 0) == summer + 800 && fields.tm_hour == 3);
    CHECK(local(11, 3, 1, 0) - local(11, 3, 1, 1) == 3600);
    CHECK(local(3, 10, 2, -1) != -1 && fields.tm_hour == 3);
    CHECK_STRING(parsed("2024-01-01 00:00 GMT", "%F %R %Z"), "2023-12-31 16:0:0 0 364|");
    CHECK(strptime("PDT", "%Z", &fields) && fields.tm_isdst == 1 && !strptime("UTC", "%Z", &fields));
    setenv("TZ", "IST-5:30", 1);
    CHECK_STRING(shown(localtime(&summer)), "2024-07-03 15:16:40 IST +0530");
    setenv("TZ", "No/Where", 1);
    CHECK(localtime(&summer)->tm_hour == 9);
    puts("passed");
}
