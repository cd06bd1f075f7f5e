# Each add needs the last.
  mov r0, 0
  mov r1, 0
loop:
  load r5, x[r0]
  load r6, x[r0+1]
  load r7, x[r0+2]
  load r8, x[r0+3]
  fadd r1, r1, r5
  fadd r1, r1, r6
  fadd r1, r1, r7
  fadd r1, r1, r8
  add r0, r0, 4
  blt r0, 32, loop
  store r1, sum
