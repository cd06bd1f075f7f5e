#include <cilk/cilk.h>
#include <pthread.h>
#include <stdio.h>

#define START 100  // slider 10..500
#define GIFT 20  // slider 1..90

pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
int balance = START;

void update(int times, int plus) {
  pthread_mutex_lock(&lock);
  balance = balance * times + plus;
  pthread_mutex_unlock(&lock);
}

int main(void) {
  cilk_scope {
    cilk_spawn update(2, 0);  // double it
    update(1, GIFT);          // add a gift
  }
  printf("balance %d\n", balance);
  return 0;
}
