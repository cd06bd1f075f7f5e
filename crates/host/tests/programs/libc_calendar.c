#include <stdio.h>
#include <time.h>

int main(void) {
  char text[200];
  for (long i = -100; i < 100; i++) {
    time_t moment = 951782400 + i * 40000003;
    struct tm date = *gmtime(&moment);
    strftime(text, sizeof text, "%A %B %F %j %w %I%p %x %R%%", &date);
    printf("%s %s", text, asctime(&date));
    date.tm_mon -= 14;
    date.tm_mday += 45;
    printf("%ld ", mktime(&date));
    printf("%d %d %zu\n", date.tm_mon, date.tm_mday, strftime(text, 4, "%Y", &date));
  }
}
