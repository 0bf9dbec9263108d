# A robot to walk about with O and P. Q stops.
10 FOR i=0 TO 15: READ b: POKE USR "a"+i,b: NEXT i
20 BORDER 1: PAPER 1: INK 7: CLS
30 PRINT AT 4,9; INK 6;"Hello, world!"
40 PRINT AT 18,4; INK 5;"O left   P right   Q stop"
50 LET x=15: LET steps=0

# Draw the robot, then wait for a key
100 PRINT AT 10,x-1;" \a ";AT 11,x-1;" \b "
110 PRINT AT 14,12;"Steps: ";steps
120 PAUSE 0: LET k$=INKEY$
130 IF k$="q" THEN STOP
140 LET move=(k$="p" AND x<30)-(k$="o" AND x>1)
150 IF move THEN LET x=x+move: LET steps=steps+1: BEEP .02,x
160 GO TO 100

# UDG A is the head and UDG B the body
900 DATA 24,24,126,219,255,195,126,24
910 DATA 126,189,189,189,60,36,36,102
