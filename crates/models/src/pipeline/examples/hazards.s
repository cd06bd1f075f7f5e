load r1, a
# Needs the load:
fdiv r2, 1, r1
# Needs the divider:
fdiv r3, 2, r1
# Holds up fetch:
bgt r1, 0, done
mov r3, 0
done:
store r2, b
