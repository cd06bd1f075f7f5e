// Sums a balanced tree of heap nodes, with a spawn at every node.
#include "kernel.h"

#define DEPTH 19
#define ROUNDS 8

typedef struct Node {
  uint64_t value;
  struct Node *left, *right;
} Node;

Node *build(int depth, uint64_t number) {
  if (depth == 0) return NULL;
  Node *left = build(depth - 1, 2 * number);
  Node *right = build(depth - 1, 2 * number + 1);
  Node *node = malloc(sizeof *node);
  node->value = mix(number) >> 32;
  node->left = left;
  node->right = right;
  return node;
}

uint64_t sum(const Node *node) {
  if (!node) return 0;
  uint64_t left = cilk_spawn sum(node->left);
  uint64_t right = sum(node->right);
  cilk_sync;
  return node->value + left + right;
}

int main(void) {
  Node *tree = build(DEPTH, 1);
  uint64_t total = 0;
  wsp_getworkspan();
  for (int round = 0; round < ROUNDS; round++) total += sum(tree);
  wsp_getworkspan();
  return report(total);
}
