# Four separate chains.
  mov r0, 0
  mov r1, 0
  mov r2, 0
  mov r3, 0
  mov r4, 0
loop:
  load r5, x[r0]
  load r6, x[r0+1]
  load r7, x[r0+2]
  load r8, x[r0+3]
  fadd r1, r1, r5
  fadd r2, r2, r6
  fadd r3, r3, r7
  fadd r4, r4, r8
  add r0, r0, 4
  blt r0, 32, loop
  fadd r1, r1, r2
  fadd r3, r3, r4
  fadd r1, r1, r3
  store r1, sum
