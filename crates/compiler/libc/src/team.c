// Deals out a loop's iterations without stealing: as static blocks, in turn, or from a counter.
//
// The loop starts one lane for each worker, and each lane asks here for its chunks.
#include <cilk/cilk_api.h>
#include <spanlab/internal.h>
#include <stdlib.h>

void *__spanlab_views_new(void);
void __spanlab_views_merge(void *segment);

// Generated code reads the first two members. The padding keeps lanes out of each other's lines.
struct lane {
  long low, high;
  long chunk, number;
  void *own_views;
  char padding[88];
};

static struct {
  long count, grain, chunks, lane_count;
  int schedule;
  // Lanes run chunks out of order, so each chunk has its own reducer views until the loop ends.
  void **views;
  _Alignas(128) long counter;
  _Alignas(128) int is_busy;
  _Alignas(128) struct lane lanes[MOST_WORKERS];
} team;

// Returns the number of lanes, or 0 if another loop has the team, and this one must run serially.
long __spanlab_team_begin(long count, long grain, int schedule, int has_reducers) {
  if (__atomic_load_n(&team.is_busy, __ATOMIC_SEQ_CST)) return 0;
  if (__atomic_exchange_n(&team.is_busy, 1, __ATOMIC_SEQ_CST)) return 0;
  team.count = count;
  team.grain = grain;
  team.schedule = schedule;
  team.lane_count = __cilkrts_get_nworkers();
  team.chunks =
      schedule == Schedule_Static ? team.lane_count : count / grain + (count % grain != 0);
  team.counter = 0;
  team.views = has_reducers ? calloc(team.chunks + 1, sizeof(void *)) : NULL;
  if (has_reducers && !team.views) SERVICE(Fail, "out of memory: the loop has too many chunks");
  return team.lane_count;
}

struct lane *__spanlab_team_lane(long number) {
  struct lane *lane = &team.lanes[number];
  lane->number = number;
  lane->chunk = -1;
  lane->own_views = __spanlab_views();
  return lane;
}

static long block_start(long block) {
  long size = team.count / team.lane_count, longer = team.count % team.lane_count;
  return block * size + (block < longer ? block : longer);
}

static long next_chunk(struct lane *lane) {
  if (team.schedule == Schedule_Chunked)
    return __atomic_fetch_add(&team.counter, 1, __ATOMIC_SEQ_CST);
  return lane->chunk < 0 ? lane->number : lane->chunk + team.lane_count;
}

// Sets the lane's bounds to its next chunk, if there is one.
int __spanlab_team_next(struct lane *lane) {
  long chunk = lane->chunk = next_chunk(lane);
  if (chunk >= team.chunks) {
    if (team.views) __spanlab_set_views(lane->own_views);
    return 0;
  }
  if (team.views) __spanlab_set_views(team.views[chunk] = __spanlab_views_new());
  if (team.schedule == Schedule_Static) {
    lane->low = block_start(chunk);
    lane->high = block_start(chunk + 1);
  } else {
    lane->low = chunk * team.grain;
    lane->high = team.count - lane->low > team.grain ? lane->low + team.grain : team.count;
  }
  return 1;
}

void __spanlab_team_end(void) {
  for (long chunk = 0; team.views && chunk < team.chunks; chunk++) {
    __spanlab_views_merge(team.views[chunk]);
  }
  free(team.views);
  __atomic_store_n(&team.is_busy, 0, __ATOMIC_SEQ_CST);
}
