# Machine code that scrolls a third of the screen, reads a key and waits for the next frame
10 CLEAR 32767: LIST: FOR a=32768 TO 32795: READ b: POKE a,b: NEXT a: RANDOMIZE USR 32768
# HALT / LD HL,0x47FF / LD C,64
20 DATA 118,33,255,71,14,64
# LD B,32 / RL (HL) / DEC HL / DJNZ / DEC C / JR NZ
30 DATA 6,32,203,22,43,16,251,13,32,246
# LD A,0x7F / IN A,(254) / LD A,R / AND 7 / OUT (254),A / JR to the HALT
40 DATA 62,127,219,254,237,95,230,7,211,254,24,228
