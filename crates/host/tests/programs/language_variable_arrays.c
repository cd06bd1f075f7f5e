#include <alloca.h>
#include <stdio.h>
#include <stdlib.h>

static long trace(int, int, double[*][*]);

static void fill(int rows, int columns, double matrix[rows][columns]) {
    for (int i = 0; i < rows; i++)
        for (long j = 0; j < columns; j++) matrix[i][j] = 10 * i + j;
}

static long trace(int rows, int columns, double (*matrix)[columns]) {
    long sum = 0;
    for (int i = 0; i < rows; i++, matrix++) sum += (*matrix)[i];
    return sum + sizeof *matrix;
}

static int depth(int n) {
    int *cell = alloca(sizeof *cell), row[n + 1];
    *cell = row[n] = n;
    return n ? depth(n - 1) + *cell + row[n] : 0;
}

int main(void) {
    int n = 3, m = 4;
    double matrix[n][m], cube[2][n][5];
    typedef int Row[n++];
    Row row;
    fill(3, m, matrix);
    printf("%ld %zu %zu %zu %zu %zu\n", trace(3, m, matrix), sizeof matrix, sizeof cube[1], sizeof cube[0][0], sizeof row, sizeof(char[n][2]));

    double (*heap)[m] = malloc(sizeof(double[n][m]));
    fill(n, m, heap);
    printf("%g %td %g\n", heap[3][2], &heap[3] - heap, ((double (*)[n / 2])heap)[3][1]);

    // Together these would overflow the stack, if leaving a block did not free its array.
    long sum = 0;
    for (int i = 0; i < 3000; i++) {
        char block[100000 + i];
        block[i] = i;
        if (i % 3 == 0) continue;
        sum += block[i];
    }
    int rounds = 0;
again:;
    char buffer[100000 + rounds];
    buffer[0] = 1;
    if (++rounds < 3000) goto again;
    printf("%ld %zu %d\n", sum, sizeof buffer, depth(10));
    return 0;
}
