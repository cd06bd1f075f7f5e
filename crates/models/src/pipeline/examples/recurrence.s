# b[i] = a[i] + c[i]
# c[i+1] = 2 * b[i]
  mov r0, 0
loop:
  load r1, a[r0]
  load r2, c[r0]
  fadd r3, r1, r2
  store r3, b[r0]
  fmul r4, 2, r3
  store r4, c[r0+1]
  add r0, r0, 1
  blt r0, 8, loop
