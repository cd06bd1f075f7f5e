// The working sets that the memory probes go through, and the room for them.

enum { SMALLEST_SIZE = 4096, PAGE = 4096 };

// A program has 256 MiB, of which the workers' stacks take up to 40.
enum { MOST_BYTES = 192 << 20 };

static char *room;
static int lane_bytes;

// Two steps to each doubling: 4, 6, 8, 12 KiB and so on.
static int next_size(int size) { return size & (size - 1) ? size / 3 * 4 : size / 2 * 3; }

// Each lane gets an equal share. A phone may give a program less memory than it asks for.
static void take_room(void) {
  int bytes = MOST_BYTES;
  while (!(room = malloc(bytes + PAGE))) bytes /= 2;
  room += PAGE - (uintptr_t)room % PAGE;
  lane_bytes = bytes / lane_count() / PAGE * PAGE;
}

static char *room_of(int lane) { return room + lane * lane_bytes; }
