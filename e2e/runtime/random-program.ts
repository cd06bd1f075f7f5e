// Seeded, race-free Cilk programs that crowd together whatever is hard for continuation stealing:
// spawns in loops and branches, nested scopes, early exits, stack allocation and reducers.

const PRELUDE = `#include <alloca.h>
#include <stdio.h>
typedef unsigned long word;
typedef struct { word value, scale; } hash;
static void empty(void *view) { *(hash *)view = (hash){0, 1}; }
static void join(void *l, void *r) {
  hash *left = l, *right = r;
  left->value = left->value * right->scale + right->value;
  left->scale *= right->scale;
}
static hash cilk_reducer(empty, join) trail = {0, 1};
static word f0(word x, hash by) {
  for (int i = x % 7 * 150; i > 0; i--) x = x * 6364136223846793005UL + by.value;
  join(&trail, &(hash){x, 1000003});
  return x >> 7;
}
static void into(word *cell, word (*function)(word, hash), word x) { *cell = function(x, (hash){x, 2}); }
`;

const FUNCTIONS = 3;
const DEEPEST = 3;

/** A seeded whole number below `choices`. */
type Pick = (choices: number) => number;

interface Context {
  depth: number;
  inLoop: boolean;
  inScope: boolean;
}

export function randomProgram(seed: number): string {
  const pick = generator(seed);
  let text = PRELUDE;
  for (let number = 1; number <= FUNCTIONS; number++)
    text += new FunctionWriter(pick, number).write();
  return `${text}int main(void) {
  word result = f${FUNCTIONS}(${seed}, (hash){1, 1});
  printf("%lu %lu\\n", result, trail.value);
}\n`;
}

function generator(seed: number): Pick {
  let state = Math.imul(seed + 1, 0x9e3779b9);
  return (choices) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % choices;
  };
}

class FunctionWriter {
  private names = 0;

  constructor(
    private readonly pick: Pick,
    private readonly number: number,
  ) {}

  // Each child gets a fresh cell, and cells are read only after a sync of the whole function.
  // `fuel` bounds the calls, so that nesting cannot make a program slow.
  write(): string {
    return `static word f${this.number}(word a, hash by) {
  word cells[16] = {0}, b = by.value;
  int used = 0, fuel = 7;
  double d = a % 5;
  short s = a;
${this.block({ depth: 0, inLoop: false, inScope: false })}
done:
  cilk_sync;
  for (int i = 0; i < used; i++) a = a * 31 + cells[i];
  return a + b + (word)d + s;
}\n`;
  }

  block(context: Context): string {
    const inner = { ...context, depth: context.depth + 1 };
    const count = 1 + this.pick(context.depth === 0 ? 7 : 3);
    return Array.from({ length: count }, () => this.statement(inner)).join("\n");
  }

  statement(context: Context): string {
    const name = `v${this.names++}`;
    const callee = `f${this.pick(3) ? this.number - 1 : this.pick(this.number)}`;
    const fuelled = (code: string) => `if (fuel-- > 0) { ${code} }`;
    const simple = [
      () => fuelled(`cells[used++] = cilk_spawn ${callee}(${this.value()}, by); by.value++;`),
      () => fuelled(`cilk_spawn into(&cells[used++], ${callee}, ${this.value()});`),
      () =>
        fuelled(
          `word *${name} = alloca(8 + a % 40); cilk_scope { cilk_spawn into(${name}, ${callee}, b); s++; } a += *${name};`,
        ),
      () =>
        fuelled(
          `word ${name}[2 + a % 3]; cilk_for (int i = 0; i < 2; i++) ${name}[i] = ${callee}(a + i, by); b ^= ${name}[0] - ${name}[1];`,
        ),
      () => fuelled(`b += ${callee}(${this.value()}, by);`),
      () => `a = ${this.value()}; d += 0.5;`,
      () => `s += ${this.value()}; join(&trail, &(hash){s, 3});`,
      () => (context.inScope ? "cilk_sync;" : "cilk_sync; if (used) b += cells[used - 1];"),
      () => `if (${this.condition()} && ${this.condition()}) ${this.exit(context)};`,
    ];
    const nested = [
      () =>
        `if (${this.condition()}) {\n${this.block(context)}\n} else {\n${this.block(context)}\n}`,
      () =>
        `for (int ${name} = 0; ${name} < 3; ${name}++) {\nb += ${name};\n${this.block({ ...context, inLoop: true })}\n}`,
      () => `cilk_scope {\n${this.block({ ...context, inScope: true })}\n}`,
      () =>
        `{ int ${name} = 0;\nif (${this.condition()}) goto ${name}_middle;\nwhile (${name}++ < 2) {\n${this.block(context)}\n${name}_middle: a += ${name};\n} }`,
    ];
    const choices = context.depth < DEEPEST && this.pick(5) < 2 ? nested : simple;
    return this.oneOf(choices)();
  }

  exit(context: Context): string {
    const exits = ["goto done", "return a ^ s", ...(context.inLoop ? ["break", "continue"] : [])];
    return this.oneOf(exits);
  }

  value(): string {
    return this.oneOf(["a * 3 + b", "b / 7 + s", "a ^ (b << 5)", "(word)d + a", "by.value + used"]);
  }

  condition(): string {
    return this.oneOf(["a % 2", "b % 3 == 0", "s < 0", "used & 1", "(a ^ b) & 4"]);
  }

  oneOf<T>(choices: T[]): T {
    return choices[this.pick(choices.length)] as T;
  }
}
