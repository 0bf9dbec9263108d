# QUICKSTEP: cross the traffic to the exit. One touch ends the try.
#
#   I J K L or the arrows  move        R  retry      Q  quit
#   S  start      P  practice, where the traffic moves only on SPACE
#
# Every lane is a ring of fifteen cells, each two characters square, and a
# vehicle is two cells long. t$(r) holds screen row r twice over, so any thirty
# characters of it are the ring turned to some position. To move a lane is
# just to change o(r), the first character shown. A pavement never moves.
#
# The timetable q() names the lane to move on each beat, round and round.
# The oftener a lane is named, the faster it goes.
#
# BASIC finds lines and variables by counting from the first, so the busiest come first.

# ---- Make the UDGs. Each row of a picture is a byte for each of four ------
  10 RESTORE 7000: FOR r=USR "a" TO USR "q" STEP 32
  15 FOR o=r TO r+7: READ x,y,i,j: POKE o,x: POKE o+8,y: POKE o+16,i: POKE o+24,j: NEXT o: NEXT r: GO TO 5000

# ---- Move the lane at row r one cell, and draw it -------------------------
  20 LET o=o(r)+s(r): IF o>30 THEN LET o=o-30
  30 LET o(r)=o: PRINT AT r,1; INK c(r);t$(r,o TO o+29);AT r+1,1;t$(r+1,o TO o+29): IF r<>y THEN RETURN
# Draw the walker, at row y and column x. hit says whether a vehicle is there too.
  40 PRINT AT y,x; PAPER NOT s(y);"\q\r";AT y+1,x;"\s\t": LET hit=s(y) AND t$(y,o(y)+x)<>" ": RETURN

# ---- The main loop --------------------------------------------------------
# The ROM leaves each new key at 23560, and counts fiftieths of a second at 23672.
 100 LET k=PEEK 23560: IF k THEN GO TO 200
 110 IF PEEK 23672<beat THEN GO TO 100
 120 POKE 23672,0: LET n=1+(n AND n<12): LET r=q(n): IF r THEN GO SUB 20: IF hit THEN GO TO 400
 130 GO TO 100

# ---- A key: step to row j, column i ---------------------------------------
 200 POKE 23560,0: LET i=x+x(k): LET j=y+y(k): IF i=x AND j=y THEN GO TO 300
 210 IF i<1 OR i>29 OR j<top OR j>foot THEN GO TO 100
 220 LET o=o(y)+x: PRINT AT y,x; PAPER NOT s(y); INK c(y);t$(y,o-1 TO o);AT y+1,x;t$(y+1,o-1 TO o)
 230 LET x=i: LET y=j: GO SUB 40: IF hit THEN GO TO 400
 240 BEEP .004,36-y: IF y=top THEN IF x=15 THEN GO TO 500
 250 GO TO 110

# ---- The other keys -------------------------------------------------------
 300 IF k=32 AND NOT level THEN FOR r=top+2 TO foot-2 STEP 2: GO SUB 20: NEXT r: IF hit THEN GO TO 400
 310 GO SUB 920: IF k$="r" THEN GO TO 440
 320 IF k$="s" AND NOT level THEN GO TO 5200
 330 GO TO 110

# ---- Contact --------------------------------------------------------------
 400 PRINT AT y,x; PAPER 2; FLASH 1;"\q\r";AT y+1,x;"\s\t"
 410 LET m$="     Ouch!  R to try again    ": LET i=2: GO SUB 800
 420 BORDER 2: FOR i=0 TO -24 STEP -4: BEEP .02,i: NEXT i: BORDER 0
 430 GO SUB 900: IF k$<>"r" THEN GO TO 430
 440 LET tries=tries+1: GO TO 1020

# ---- Across ---------------------------------------------------------------
 500 PRINT AT y,x; PAPER 4; INK 0;"\q\r";AT y+1,x;"\s\t"
 510 LET m$="  Across!  S for the next one ": IF level=levels THEN LET m$=" Home at last!  S plays again "
 520 LET i=4: GO SUB 800: FOR i=0 TO 12+(12 AND level=levels) STEP 4: BEEP .06,12+i: NEXT i
 530 GO SUB 900: IF k$="r" THEN GO TO 440
 540 IF k$<>"s" THEN GO TO 530
 550 IF NOT level OR level=levels THEN GO TO 5200
 560 LET level=level+1: GO TO 1000

# ---- Show m$ under the street, on colour i --------------------------------
 800 PRINT AT 21,1; PAPER i; INK 9;m$: RETURN

# ---- Wait for a key, and put its small letter in k$. Q quits --------------
 900 LET k=PEEK 23560: IF NOT k THEN GO TO 900
 910 POKE 23560,0
 920 LET k$=CHR$ (k+(32 AND k>64 AND k<91)): IF k$="q" THEN GO TO 9000
 930 RETURN

# ---- Build street number level; 0 is practice -----------------------------
1000 CLS : GO SUB 2000: PRINT AT 0,1; INK 6;"QUICKSTEP";#1;AT 1,1; BRIGHT 1; INK 5;"IJKL"; INK 7;" move   "; INK 5;"R"; INK 7;" retry   "; INK 5;"Q"; INK 7;" quit"
1005 IF level THEN PRINT AT 0,13;"STREET ";level;"/";levels
1010 IF NOT level THEN PRINT AT 0,13;"PRACTICE";AT 17,2; INK 5;"SPACE"; INK 7;" moves every lane once";AT 19,2; INK 5;"S"; INK 7;" starts the real thing"
# A try starts here, with the lanes and the timetable at their beginnings.
1020 PRINT AT 0,25;"TRY ";tries;AT 21,0,,: LET n=0: LET x=15: LET y=foot
1030 FOR r=top TO foot STEP 2: LET o=1: PAPER NOT s(r): GO SUB 30: NEXT r: PAPER 0
1040 PRINT AT top,15; PAPER 4; INK 0;"^^";AT top+1,15;"^^";AT top-1,14; PAPER 0; INK 4;"EXIT"
1050 POKE 23560,0: GO TO 100

# Read its lanes. s(r) is how far the view slides: 2 sends a lane left, and
# 28, which is 2 short of the whole ring, sends it right.
2000 RESTORE 8000+100*level: READ top,foot,beat,m$
2010 FOR n=1 TO 12: LET j=CODE m$(n)-48: LET q(n)=top+j+j AND j: NEXT n
2020 FOR r=top TO foot STEP 2: READ m$,c(r)
2030 IF m$="=" THEN LET s(r)=0: LET t$(r)=w$: LET t$(r+1)=w$: GO TO 2100
2040 LET s(r)=28: LET v$="\a\b\c\d\e\f\g\h": IF m$(1)="<" THEN LET s(r)=2: LET v$="\i\j\k\l\m\n\o\p"
2050 LET u$="": LET l$=""
2060 FOR i=2 TO LEN m$: LET j=2*(CODE m$(i)-48)
2070 LET u$=u$+"                  "( TO j)+v$( TO 4): LET l$=l$+"_ _ _ _ _ _ _ _ _ "( TO j)+v$(5 TO )
2080 NEXT i: LET t$(r)=u$+u$: LET t$(r+1)=l$+l$
2090 PRINT AT r,0; INK c(r);m$(1);AT r,31;m$(1)
2100 NEXT r: RETURN

# ---- Set up ---------------------------------------------------------------
# 23561 is the delay before a held key repeats: at its longest, a press is one step.
5000 BORDER 0: PAPER 0: INK 7: BRIGHT 1: CLS : POKE 23561,255: POKE 23560,0
5002 LET k=0: LET n=0: LET hit=0: DIM o(19): DIM s(19): DIM c(19): DIM t$(20,60): DIM q(12)
# The paving, \u, is the last picture.
5004 FOR o=USR "u" TO USR "u"+7: READ i: POKE o,i: NEXT o
# x() and y() turn a key's code into a step. The arrows are codes 8 to 11.
5006 DIM x(255): DIM y(255): RESTORE 5010: FOR i=1 TO 12: READ k,y(k),x(k): NEXT i
5010 DATA CODE "i",-2,0, CODE "j",0,-2, CODE "k",2,0, CODE "l",0,2
5012 DATA CODE "I",-2,0, CODE "J",0,-2, CODE "K",2,0, CODE "L",0,2
5014 DATA 11,-2,0, 8,0,-2, 10,2,0, 9,0,2
5016 LET levels=4

# ---- The title ------------------------------------------------------------
5020 PRINT AT 1,3; INK 7;"\.:\':\. \::\ :\: \':\:'\ .\:'\''\ :\: \.:\ .\:'\''\ '\':\:'\' \::\''\' \::\':\. "
5030 PRINT AT 2,3; INK 5;"\::\ :\: \::\ :\: \ :\: \ :\:  \ :\::\: \ '\::\:. \ :\:  \::\'' \::\.:\' "
5040 PRINT AT 3,3; INK 4;"\':\.'\. \':\.:\' \.:\:.\ '\:.\..\ :\: \::\ .\..\:' \ :\:  \::\..\. \::  "
5050 PRINT AT 14,1;"Four streets lie between you";AT 15,1;"and home. Nobody is stopping.";AT 17,1; INK 5;"I J K L"; INK 7;" or arrows to move"
5130 LET w$="\u\u\u\u\u\u\u\u\u\u\u\u\u\u\u\u\u\u\u\u\u\u\u\u\u\u\u\u\u\u"
5140 PRINT AT 5,1; PAPER 1; INK 0;w$;AT 10,1;w$;AT 11,1;w$;AT 10,15; INK 7;"\q\r";AT 11,15;"\s\t": LET w$=w$+w$
5150 PRINT AT 6,1; INK 2;"  \i\j\k\l          \i\j\k\l    \i\j\k\l";AT 7,1;"_ \m\n\o\p_ _ _ _ _ \m\n\o\p_ _ \m\n\o\p_ "
5160 PRINT AT 8,1; INK 6;"      \a\b\c\d          \a\b\c\d";AT 9,1;"_ _ _ \e\f\g\h_ _ _ _ _ \e\f\g\h_ _ _ "
5170 PRINT AT 20,1; PAPER 6; INK 0;" S start "; PAPER 0; INK 7;"  P practice  Q quit"
5180 GO SUB 900: IF k$="p" THEN LET level=0: GO TO 5210
5190 IF k$<>"s" THEN GO TO 5180
5200 LET level=1
5210 LET tries=1: BEEP .03,12: BEEP .03,19: GO TO 1000

# ---- The pictures ---------------------------------------------------------
# Car, going right: \a to \h
7000 DATA BIN 00000000,BIN 00000000,BIN 00000000,BIN 00000000,\
          BIN 00000000,BIN 00000000,BIN 00000000,BIN 00000000,\
          BIN 00000000,BIN 11111111,BIN 11110000,BIN 00000000,\
          BIN 00000001,BIN 10000110,BIN 00011100,BIN 00000000,\
          BIN 00000011,BIN 00000110,BIN 00000110,BIN 00000000,\
          BIN 00000110,BIN 00000110,BIN 00000011,BIN 00000000,\
          BIN 00111111,BIN 11111111,BIN 11111111,BIN 11110000,\
          BIN 01111111,BIN 11111111,BIN 11111111,BIN 11111100,\
          BIN 01011111,BIN 11111100,BIN 11111111,BIN 11110010,\
          BIN 01111111,BIN 11111111,BIN 11111111,BIN 11111110,\
          BIN 01111000,BIN 01111111,BIN 11111110,BIN 00011110,\
          BIN 00110011,BIN 00111111,BIN 11111100,BIN 11001100,\
          BIN 00000111,BIN 10000000,BIN 00000001,BIN 11100000,\
          BIN 00000111,BIN 10000000,BIN 00000001,BIN 11100000,\
          BIN 00000011,BIN 00000000,BIN 00000000,BIN 11000000,\
          BIN 00000000,BIN 00000000,BIN 00000000,BIN 00000000
# Bus, going left: \i to \p
7010 DATA BIN 00000000,BIN 00000000,BIN 00000000,BIN 00000000,\
          BIN 00011111,BIN 11111111,BIN 11111111,BIN 11111100,\
          BIN 00111111,BIN 11111111,BIN 11111111,BIN 11111110,\
          BIN 01100010,BIN 00010000,BIN 10000100,BIN 00100110,\
          BIN 01000010,BIN 00010000,BIN 10000100,BIN 00100110,\
          BIN 01000010,BIN 00010000,BIN 10000100,BIN 00100110,\
          BIN 01000011,BIN 11111111,BIN 11111111,BIN 11111110,\
          BIN 01111111,BIN 11111111,BIN 11111111,BIN 11111110,\
          BIN 01111110,BIN 00000000,BIN 00000000,BIN 00000010,\
          BIN 00111111,BIN 11111111,BIN 11111111,BIN 11111110,\
          BIN 01111000,BIN 01111111,BIN 11111110,BIN 00011110,\
          BIN 01110011,BIN 00111111,BIN 11111100,BIN 11001110,\
          BIN 00000111,BIN 10000000,BIN 00000001,BIN 11100000,\
          BIN 00000111,BIN 10000000,BIN 00000001,BIN 11100000,\
          BIN 00000011,BIN 00000000,BIN 00000000,BIN 11000000,\
          BIN 00000000,BIN 00000000,BIN 00000000,BIN 00000000
# Walker: the top half, \q \r, and beside it the bottom half, \s \t
7020 DATA BIN 00000011,BIN 11000000,BIN 00000111,BIN 11100000,\
          BIN 00000111,BIN 11100000,BIN 00000111,BIN 11100000,\
          BIN 00000101,BIN 10100000,BIN 00000111,BIN 11100000,\
          BIN 00000111,BIN 11100000,BIN 00000110,BIN 01100000,\
          BIN 01100010,BIN 01000110,BIN 00001100,BIN 00110000,\
          BIN 01100001,BIN 10000110,BIN 00001100,BIN 00110000,\
          BIN 00111111,BIN 11111100,BIN 00011100,BIN 00111000,\
          BIN 00001111,BIN 11110000,BIN 00000000,BIN 00000000
# Paving: \u
7030 DATA BIN 10101010,0,BIN 10000000,0,BIN 10000000,0,BIN 10000000,0

# ---- The streets ----------------------------------------------------------
# First the screen rows of the top and bottom pavements, the fiftieths of a
# second in a beat, and a timetable of twelve beats: lanes count from 1 at the
# top, and 0 is a rest. Then each row, with its INK. "=" is a pavement; a lane
# is its direction and the gap before each vehicle, fifteen cells in all.
8000 DATA 5,13,255,"000000000000"
8010 DATA "=",0, "<333",2, ">153",6, "<414",5, "=",0

8100 DATA 6,14,9,"123020120020"
8110 DATA "=",0, "<333",2, ">65",6, "<47",5, "=",0

8200 DATA 4,16,7,"124015421045"
8210 DATA "=",0, ">56",6, "<333",2, "=",0, ">243",4, "<38",3, "=",0

8300 DATA 3,19,6,"123652167256"
8310 DATA "=",0, "<333",2, ">153",6, "<423",5, "=",0, ">333",4, "<252",3, ">432",7, "=",0

8400 DATA 3,19,5,"123456143754"
8410 DATA "=",0, ">243",6, "<1222",2, ">333",5, "<324",3, ">2122",4, "<432",6, ">333",7, "=",0

# ---- Quit, and let held keys repeat again ---------------------------------
9000 PRINT AT 21,0,,AT 21,1;"Type RUN to play again."
9010 POKE 23561,35: STOP
