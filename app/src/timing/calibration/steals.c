// Each child waits for its own continuation, which only a thief can
// run. So every round is one steal and one join. It needs two workers.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <stdatomic.h>
#include <time.h>

atomic_int stolen;

void wait_for(int round) {
  while (atomic_load(&stolen) != round) {}
}

double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

int main(void) {
  // On a busy device a round can take a whole time slice, so the
  // clock says when to stop.
  double end = seconds() + 0.015;
  wsp_getworkspan();
  for (int round = 1; round % 16 || seconds() < end; round++) {
    cilk_scope {
      cilk_spawn wait_for(round);
      atomic_store(&stolen, round);
    }
  }
  wsp_getworkspan();
}
