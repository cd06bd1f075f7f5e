//! libc functions that the back end may call, so the linker always keeps them.

/// `void *(void *chain, int size)`: a new heap block at the head of the chain. Its data starts
/// 16 bytes in. An `alloca` that a thief may run cannot use the thief's stack.
pub const ALLOCA_PUSH: &str = "__spanlab_alloca_push";
/// `void (void *chain, void *mark)`: frees the blocks from the head up to `mark`.
pub const ALLOCA_POP: &str = "__spanlab_alloca_pop";
/// `void *(void)`: an empty set of reducer views, for a stolen segment.
pub const VIEWS_NEW: &str = "__spanlab_views_new";
/// `void (void *right)`: reduces those views into the running segment's, and frees them.
pub const VIEWS_MERGE: &str = "__spanlab_views_merge";
/// `void *(void *chain)`: sets the running views aside on the chain, and starts new ones.
pub const VIEWS_FORK: &str = "__spanlab_views_fork";
/// `void (void *chain)`: merges the running views with all those on the chain.
pub const VIEWS_JOIN: &str = "__spanlab_views_join";
/// These deal out a loop under a [`super::LoopSchedule`]. `libc/src/team.c` describes them.
pub const TEAM_BEGIN: &str = "__spanlab_team_begin";
pub const TEAM_LANE: &str = "__spanlab_team_lane";
pub const TEAM_NEXT: &str = "__spanlab_team_next";
pub const TEAM_END: &str = "__spanlab_team_end";
pub const ALL: [&str; 10] = [
    ALLOCA_PUSH,
    ALLOCA_POP,
    VIEWS_NEW,
    VIEWS_MERGE,
    VIEWS_FORK,
    VIEWS_JOIN,
    TEAM_BEGIN,
    TEAM_LANE,
    TEAM_NEXT,
    TEAM_END,
];

/// `void *(void *key, int size, ...)`: the running segment's view of a reducer.
pub const VIEW: &str = "__spanlab_view";
/// `int (void)`: answers 0, which the back end changes to 1 in the checked flavour.
pub const IS_CHECKED: &str = "__spanlab_is_checked";
/// `__cilkrts_pedigree *(void)`: answers that of `main`. If the program can reach it, the back
/// end keeps pedigrees, and makes it answer the running strand's.
pub const PEDIGREE: &str = "__spanlab_pedigree";
/// The global behind `errno`. Each worker has its own part, so it takes part in no race.
pub const ERRNO: &str = "__spanlab_errno";
