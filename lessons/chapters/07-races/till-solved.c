// Adds up a day's sales and refunds.
#include <cilk/cilk.h>
#include <cilk/cilkscale.h>
#include <pthread.h>
#include <stdio.h>

#define N 32  // slider 1..128: receipts
#define SEED 1  // slider 1..99: which ones

pthread_mutex_t till = PTHREAD_MUTEX_INITIALIZER;
long balance = 0;

void sell(int price) {
  pthread_mutex_lock(&till);
  balance += price;
  pthread_mutex_unlock(&till);
}

void refund(int price) {
  pthread_mutex_lock(&till);
  balance -= price;
  pthread_mutex_unlock(&till);
}

int price_of(unsigned receipt) {
  for (int i = 0; i < 20; i++)
    receipt = receipt * 69069 + SEED;
  return receipt % 97;
}

int main(void) {
  wsp_getworkspan();  // the graph starts here
  cilk_for (int i = 0; i < N; i++) {
    if (i % 4 == 3) refund(price_of(i));
    else sell(price_of(i));
  }
  wsp_getworkspan();  // and ends here
  printf("balance %ld\n", balance);
  return 0;
}
