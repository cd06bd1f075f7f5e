# b[i] = a[i] * a[i]
# c[i] = 1 / b[i]
  mov r0, 0
loop:
  load r1, a[r0]
  fmul r2, r1, r1
  store r2, b[r0]
  fdiv r3, 1, r2
  store r3, c[r0]
  add r0, r0, 1
  blt r0, 16, loop
