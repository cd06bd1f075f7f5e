# y = a * x + y, three
# iterations at a time.
  load r0, a
  load r2, x[0]
  fmul r4, r0, r2
  load r2, x[1]
  load r3, y[0]
  mov r1, 0
loop:
  fadd r5, r4, r3  # i
  fmul r4, r0, r2  # i + 1
  load r3, y[r1+1] # i + 1
  load r2, x[r1+2] # i + 2
  store r5, y[r1]  # i
  add r1, r1, 1
  blt r1, 14, loop
  fadd r5, r4, r3
  fmul r4, r0, r2
  load r3, y[15]
  store r5, y[14]
  fadd r5, r4, r3
  store r5, y[15]
