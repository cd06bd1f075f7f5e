#include <stdatomic.h>
#include <stdio.h>

_Atomic int counter = 5;
_Atomic(double) real;
_Atomic signed char small = 120;
int cells[4] = {1, 2, 3, 4};
int *_Atomic cursor = cells;

#define SHOW(value) printf("%g\n", (double)(value))

int main(void) {
    SHOW(counter++); SHOW(counter -= 2); SHOW(counter *= 3); SHOW(counter += 0.5); SHOW(counter = -1);
    SHOW(real += 1.5); SHOW(real++); SHOW(real);
    SHOW(small += 10); SHOW(small--); SHOW(small);
    SHOW(*++cursor); SHOW(*(cursor += 2));

    long plain = 10, expected = 3;
    SHOW(__sync_fetch_and_add(&plain, -4)); SHOW(__sync_or_and_fetch(&plain, 9u));
    SHOW(__sync_bool_compare_and_swap(&plain, 1, 2)); SHOW(__sync_val_compare_and_swap(&plain, 15, 20));
    SHOW(__atomic_compare_exchange_n(&plain, &expected, 7, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
    SHOW(expected); SHOW(__atomic_sub_fetch(&plain, 1, __ATOMIC_RELAXED));
    SHOW(__sync_lock_test_and_set(&plain, 1));
    __sync_lock_release(&plain);
    __sync_synchronize();
    SHOW(plain);

    signed char negative = -3;
    SHOW(__sync_bool_compare_and_swap(&negative, -3, -4)); SHOW(negative);
    int seen = -1;
    SHOW(atomic_compare_exchange_strong(&counter, &seen, 8)); SHOW(atomic_exchange(&counter, 0));
    cilk_for (int i = 0; i < 100; i++) atomic_fetch_add(&counter, i);
    SHOW(atomic_load(&counter));
    return 0;
}
