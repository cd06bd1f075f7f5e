// Dates. The local time zone is UTC.
#include <stdio.h>
#include <string.h>
#include <time.h>

#define DAY 86400L

static const char *const day_names[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                        "Thursday", "Friday", "Saturday"};
static const char *const month_names[] = {"January",   "February", "March",    "April",
                                          "May",       "June",     "July",     "August",
                                          "September", "October",  "November", "December"};

static long floor_divide(long x, long y) { return x / y - (x % y < 0); }
static long wrap(long x, long y) { return x - floor_divide(x, y) * y; }

// The days from 1970 to the first of a month, counted from January 1900. The sum starts each year
// in March, which puts the leap day last.
static long days_before(long month) {
  long year = 1900 + floor_divide(month - 2, 12);
  long leap_days = floor_divide(year, 4) - floor_divide(year, 100) + floor_divide(year, 400);
  return 365 * year + leap_days + (153 * wrap(month - 2, 12) + 2) / 5 - 719468;
}

struct tm *gmtime_r(const time_t *moment, struct tm *date) {
  long days = floor_divide(*moment, DAY), seconds = wrap(*moment, DAY);
  // 400 years have 4,800 months and 146,097 days, so this guess is at most two months early.
  long month = 70 * 12 + floor_divide(days * 4800, 146097) - 1;
  while (days_before(month + 1) <= days) month++;
  *date = (struct tm){
      .tm_sec = seconds % 60,
      .tm_min = seconds / 60 % 60,
      .tm_hour = seconds / 3600,
      .tm_mday = days - days_before(month) + 1,
      .tm_mon = wrap(month, 12),
      .tm_year = floor_divide(month, 12),
      .tm_wday = wrap(days + 4, 7),
      .tm_yday = days - days_before(month - wrap(month, 12)),
  };
  return date;
}

struct tm *gmtime(const time_t *moment) {
  static struct tm date;
  return gmtime_r(moment, &date);
}

struct tm *localtime(const time_t *moment) { return gmtime(moment); }
struct tm *localtime_r(const time_t *moment, struct tm *date) { return gmtime_r(moment, date); }

time_t mktime(struct tm *date) {
  long days = days_before(date->tm_year * 12L + date->tm_mon) + date->tm_mday - 1;
  time_t moment = days * DAY + date->tm_hour * 3600L + date->tm_min * 60L + date->tm_sec;
  gmtime_r(&moment, date);
  return moment;
}

#define FIELD_SIZE 64

static int format_field(char *field, char letter, const struct tm *date) {
  const char *day = day_names[wrap(date->tm_wday, 7)], *month = month_names[wrap(date->tm_mon, 12)];
  switch (letter) {
    case 'a': return sprintf(field, "%.3s", day);
    case 'A': return sprintf(field, "%s", day);
    case 'b': return sprintf(field, "%.3s", month);
    case 'B': return sprintf(field, "%s", month);
    case 'd': return sprintf(field, "%02d", date->tm_mday);
    case 'e': return sprintf(field, "%2d", date->tm_mday);
    case 'H': return sprintf(field, "%02d", date->tm_hour);
    case 'I': return sprintf(field, "%02d", (date->tm_hour + 11) % 12 + 1);
    case 'j': return sprintf(field, "%03d", date->tm_yday + 1);
    case 'm': return sprintf(field, "%02d", date->tm_mon + 1);
    case 'M': return sprintf(field, "%02d", date->tm_min);
    case 'n': return sprintf(field, "\n");
    case 'p': return sprintf(field, date->tm_hour < 12 ? "AM" : "PM");
    case 'S': return sprintf(field, "%02d", date->tm_sec);
    case 't': return sprintf(field, "\t");
    case 'w': return sprintf(field, "%d", date->tm_wday);
    case 'y': return sprintf(field, "%02ld", wrap(date->tm_year, 100));
    case 'Y': return sprintf(field, "%d", date->tm_year + 1900);
    case 'z': return sprintf(field, "+0000");
    case 'Z': return sprintf(field, "UTC");
    case '%': return sprintf(field, "%%");
    case 'c': return strftime(field, FIELD_SIZE, "%a %b %e %T %Y", date);
    case 'F': return strftime(field, FIELD_SIZE, "%Y-%m-%d", date);
    case 'R': return strftime(field, FIELD_SIZE, "%H:%M", date);
    case 'D':
    case 'x': return strftime(field, FIELD_SIZE, "%m/%d/%y", date);
    case 'T':
    case 'X': return strftime(field, FIELD_SIZE, "%H:%M:%S", date);
    default: return sprintf(field, "%%%c", letter);
  }
}

size_t strftime(char *text, size_t size, const char *format, const struct tm *date) {
  size_t length = 0;
  for (; *format; format++) {
    char field[FIELD_SIZE] = {*format};
    int more = *format == '%' && format[1] ? format_field(field, *++format, date) : 1;
    if (length + more >= size) return 0;
    memcpy(text + length, field, more);
    length += more;
  }
  if (size > 0) text[length] = '\0';
  return length;
}

char *asctime(const struct tm *date) {
  static char text[FIELD_SIZE];
  strftime(text, sizeof text, "%c\n", date);
  return text;
}

char *ctime(const time_t *moment) { return asctime(localtime(moment)); }
