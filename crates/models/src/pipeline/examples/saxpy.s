# y[i] = a * x[i] + y[i]
  load r0, a
  mov r1, 0
loop:
  load r2, x[r1]
  fmul r2, r0, r2
  load r3, y[r1]
  fadd r3, r2, r3
  store r3, y[r1]
  add r1, r1, 1
  blt r1, 16, loop
