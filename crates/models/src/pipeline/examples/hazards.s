load r1, a
fdiv r2, 1, r1  # needs the load
fdiv r3, 2, r1  # needs the divider
bgt r1, 0, done # fetch must wait
mov r3, 0
done:
store r2, b
