// The serial elision: with these headers, a plain C compiler builds a Cilk program.
#pragma once

#define cilk_spawn
#define cilk_sync ((void)0)
#define cilk_scope
#define cilk_for for
#define cilk_reducer(identity, reduce)

#define _Cilk_spawn cilk_spawn
#define _Cilk_sync cilk_sync
#define _Cilk_scope cilk_scope
#define _Cilk_for cilk_for
#define _Hyperobject cilk_reducer
