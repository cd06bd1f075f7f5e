// arguments: 6
/* count self-avoiding walks on the square grid */
#include <alloca.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <cilk/cilk.h>

typedef struct { short x, y; } cell;
const int step[4][2] = { {1,0}, {0,1}, {-1,0}, {0,-1} };

pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;
long walks, square_dist;

void extend(const cell *path, int len, int goal)
{
   cell end = path[len-1];
   if (len > goal) {
      pthread_mutex_lock(&guard);
      walks++;
      square_dist += end.x*end.x + end.y*end.y;
      pthread_mutex_unlock(&guard);
      return;
   }
   cell *copies = alloca(4 * (len+1) * sizeof(cell));
   for (int d = 0; d < 4; d++) {
      cell next = { end.x + step[d][0], end.y + step[d][1] };
      int i = 0;
      while (i < len && (path[i].x != next.x || path[i].y != next.y)) i++;
      if (i < len) continue;
      cell *mine = copies + d * (len+1);
      memcpy(mine, path, len * sizeof(cell));
      mine[len] = next;
      cilk_spawn extend(mine, len+1, goal);
   }
   cilk_sync;
}

int main(int argc, char *argv[])
{
   int most = 4;
   if (argc > 1) most = atoi(argv[1]);
   cell origin = {0};
   for (int n = 1; n <= most; n++) {
      walks = square_dist = 0;
      extend(&origin, 1, n);
      printf("n=%d %*ld walks, <r^2> = %g\n", n, 5, walks, (double) square_dist / walks);
   }
   return 0;
}
