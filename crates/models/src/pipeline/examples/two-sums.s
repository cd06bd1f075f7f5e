# a = b + c
load r1, b
load r2, c
add r3, r1, r2
store r3, a
# d = e - f
load r4, e
load r5, f
sub r6, r4, r5
store r6, d
