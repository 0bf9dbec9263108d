# CRATES: push every crate onto a target.
#
#   I J K L or the arrows  move        U  undo       R  restart
#   N  next room           S  start    Q  quit
#
# The room is g(), indexed by screen row and column. A tile is two characters
# each way, so a step is 2, and all that lies round the room is wall. A square holds
#
#   0 wall      1 floor      3 crate               5 porter
#               2 target     4 crate on a target   6 porter on a target
#
# so a crate adds 2 to its square and the porter adds 4.
#
# BASIC finds a line by counting from the top of the program. What must be
# quick therefore comes first, and the setting up comes last.

# ---- Make the UDGs. Each row of a picture is a byte for each of two -------
  10 RESTORE 7000: FOR t=USR "a" TO USR "q" STEP 16
  20 FOR i=t TO t+7: READ x,y: POKE i,x: POKE i+8,y: NEXT i: NEXT t: GO TO 5000

# ---- Put t in the square at row y, column x, and draw it ------------------
  50 LET g(y,x)=t: PRINT AT y,x;t$(t);AT y+1,x;b$(t): RETURN

# ---- One turn. The porter is at py,px, and the step is dy,dx --------------
# The ROM leaves each new key at 23560, so a key tapped while we draw is kept.
 100 LET k=PEEK 23560: IF NOT k THEN GO TO 100
 110 POKE 23560,0: LET dy=y(k): LET dx=x(k): IF dy=dx THEN GO TO 300
 120 LET i=g(py+dy,px+dx): IF NOT i OR steps=9999 THEN GO TO 200
 130 IF i<3 THEN LET steps=steps+1: LET h$(steps)=CHR$ k: GO TO 170
# A crate moves only onto bare floor or a bare target.
 140 LET y=py+dy+dy: LET x=px+dx+dx: LET t=g(y,x)+2: IF t<3 OR t>4 THEN GO TO 200
 150 GO SUB 50: IF t<>i THEN LET home=home+t-i: PRINT AT 9,27;home
 160 LET steps=steps+1: LET h$(steps)=CHR$ (k+128): LET i=i-2: BEEP .008,24*t-72
# The porter steps onto i, which is floor or a target. Written out, as GO SUB 50 is slower.
 170 LET t=g(py,px)-4: LET g(py,px)=t: PRINT AT py,px;t$(t);AT py+1,px;b$(t)
 180 LET py=py+dy: LET px=px+dx: LET t=i+4: LET g(py,px)=t: PRINT AT py,px;t$(t);AT py+1,px;b$(t)
 190 PRINT AT 7,27;steps;" ": IF home<goals THEN GO TO 100
 195 GO TO 600
 200 BEEP .02,-24: GO TO 100

# ---- The other keys -------------------------------------------------------
 300 IF k=CODE "u" OR k=CODE "U" THEN GO TO 400
 310 GO SUB 910: IF k$="r" THEN BEEP .03,7: GO TO 500
 320 IF k$="n" THEN GO TO 700
 330 GO TO 100

# ---- Undo. h$ holds the key of every step, plus 128 if it was a push ------
 400 IF NOT steps THEN GO TO 200
 410 LET k=CODE h$(steps): IF k<128 THEN GO TO 440
 420 LET k=k-128: LET y=py+y(k): LET x=px+x(k): LET t=g(y,x)-2: GO SUB 50
 430 LET i=g(py,px): LET g(py,px)=i+2: IF i-4<>t THEN LET home=home+i-4-t: PRINT AT 9,27;home
 440 LET dy=-y(k): LET dx=-x(k): LET i=g(py+dy,px+dx): LET steps=steps-1: GO TO 170

# ---- Read the room, check it, and draw the squares that are not yet right -
 500 RESTORE first: LET porters=0: LET crates=0: LET goals=0: LET home=0: LET steps=0
 510 FOR r=1 TO 8: READ r$: LET y=r+r+3: IF LEN r$<>8 THEN LET e$="A row needs 8 symbols, not "+STR$ LEN r$+".": GO TO 800
 520 FOR i=1 TO 8: IF r$(i)="#" THEN NEXT i: GO TO 560
 530 LET t=1: LET x=i+i+1: IF r$(i)<>"-" THEN GO SUB 1000: IF t>6 THEN GO TO 800
 540 IF t<>g(y,x) THEN GO SUB 50
 550 NEXT i
 560 NEXT r: IF porters<>1 THEN LET e$="It needs one player, not "+STR$ porters+".": GO TO 800
 570 IF NOT crates THEN LET e$="It needs at least one crate.": GO TO 800
 580 IF crates<>goals THEN LET e$="Crates: "+STR$ crates+", but targets: "+STR$ goals+".": GO TO 800
# An INPUT of nothing wipes the bottom two rows.
 590 INPUT "": PRINT AT 7,27;"     ";AT 9,27;home;"/";goals: GO TO 190

# ---- Solved ---------------------------------------------------------------
 600 IF NOT b(room) OR steps<b(room)-1 THEN LET b(room)=steps+1
 610 PRINT #1;AT 1,1; BRIGHT 1; PAPER 4; INK 0;" All stowed! N next, R replay "
 620 RESTORE 630: FOR i=1 TO 6: READ t: BEEP .07,t: NEXT i
 630 DATA 7,12,16,19,16,24
 640 GO SUB 900: IF k$="r" THEN GO TO 500
 650 IF k$<>"n" THEN GO TO 640

# ---- The next room begins as solid wall, for line 540 to carve ------------
 700 IF room=rooms THEN GO TO 3000
 710 LET room=room+1: LET first=7900+100*room: DIM g(21,19): PRINT AT 5,27;room;"/";rooms
 720 FOR y=5 TO 19 STEP 2: PRINT AT y,3; INK 2;w$( TO 16);AT y+1,3;w$(2 TO 17): NEXT y: GO TO 500

# ---- Stop, and say what is wrong with the room ----------------------------
 800 CLS : PRINT AT 3,1; PAPER 2;" Room ";room;" cannot be played "
 810 PRINT AT 6,1; INK 6;e$
 820 IF r<=8 THEN PRINT AT 8,1;"Row ";r;", at line ";first+10*r-10;":";AT 10,1; INK 5;r$
 830 PRINT AT 13,1;"Mend the DATA from line ";first;",";AT 14,1;"then RUN."
 840 BEEP .3,-20: GO TO 9010

# ---- Wait for a key, and put its small letter in k$. Q quits --------------
 900 LET k=PEEK 23560: IF NOT k THEN GO TO 900
 910 POKE 23560,0: LET k$=CHR$ (k+(32 AND k>64 AND k<91)): IF k$="q" THEN GO TO 9000
 920 RETURN

# ---- Count a symbol. Its place t in the list is what its square holds -----
1000 FOR t=2 TO 6: IF r$(i)<>"-.C*P+"(t) THEN NEXT t: LET e$="Unknown symbol "+r$(i)+" in column "+STR$ i+".": RETURN
1010 IF t>4 THEN LET porters=porters+1: LET py=y: LET px=x
1020 IF t=3 OR t=4 THEN LET crates=crates+1: LET home=home+t-3
1030 IF t<>3 AND t<>5 THEN LET goals=goals+1
1040 RETURN

# ---- A new game -----------------------------------------------------------
2000 CLS : DIM b(rooms): LET room=0: LET x=1: GO SUB 4000
2010 PRINT AT 5,21; INK 6;"ROOM";AT 7,21;"STEPS";AT 9,21;"GOALS"
2020 PRINT AT 12,23; INK 5;"I";AT 13,21;"J K L";AT 16,21;"U";AT 17,21;"R";AT 18,21;"N";AT 19,21;"Q"
2030 PRINT AT 13,27;"move";AT 16,23;"undo";AT 17,23;"restart";AT 18,23;"next room";AT 19,23;"quit"
2040 GO TO 710

# ---- The end. b() is 0 for a room not solved, or 1 + its fewest steps -----
3000 CLS : LET x=6: GO SUB 4000: LET t=0
3010 FOR i=1 TO rooms: PRINT AT 5+i,6; INK 6;"Room ";i;TAB 15;
3020 IF b(i) THEN LET t=t+1: PRINT INK 4;b(i)-1;" steps"
3030 IF NOT b(i) THEN PRINT INK 2;"skipped"
3040 NEXT i
3050 PRINT AT 17,6;t;" of ";rooms;" rooms cleared"
3060 IF t=rooms THEN PRINT AT 4,3; FLASH 1;" The warehouse is in order ": FOR i=0 TO 24 STEP 2: BEEP .04,i: NEXT i
3070 GO TO 5300

# ---- The name in big letters, from column x -------------------------------
4000 PRINT AT 1,x+1; INK 7;"\.:\''\' \::\':\. \.:\':\. \''\::\''\ :\:'\''\ .\:'\''"
4010 PRINT AT 2,x+1; INK 6;"\::  \::\.:\' \::\.:\:  \:: \ :\:'\' \ '\::\:."
4020 PRINT AT 3,x+1; INK 2;"\':\..\. \::\ :\: \::\ :\:  \:: \ :\:.\..\ .\..\:'"
4030 RETURN

# ---- Set up --------------------------------------------------------------
# 23561 is the delay before a held key repeats: at its longest, a press is one step.
5000 BORDER 0: PAPER 0: INK 7: BRIGHT 1: CLS : POKE 23561,255: POKE 23560,0
# Variables are found by counting too, so the busiest are made first.
5010 LET k=0: LET py=0: LET px=0: LET dy=0: LET dx=0: LET steps=0
5020 DIM t$(6,6): DIM b$(6,2): DIM y(255): DIM x(255): DIM h$(9999)
# The top and bottom of each tile. CHR$ 16 and CHR$ 17 put INK and PAPER in a string.
5030 RESTORE 5040: FOR t=1 TO 6: READ x,y,r$,b$(t): LET t$(t)=CHR$ 16+CHR$ x+CHR$ 17+CHR$ y+r$: NEXT t
5040 DATA 7,1,"  ","  ", 5,1,"\c\d","\e\f", 0,6,"\g\h","\i\j"
5050 DATA 0,4,"\k\l","\m\n", 7,1,"\o\p","\q\r", 1,5,"\o\p","\q\r"
# y() and x() turn a key's code into a step. The arrows are codes 8 to 11.
5060 FOR t=1 TO 12: READ k,y(k),x(k): NEXT t
5070 DATA CODE "i",-2,0, CODE "j",0,-2, CODE "k",2,0, CODE "l",0,2
5080 DATA CODE "I",-2,0, CODE "J",0,-2, CODE "K",2,0, CODE "L",0,2
5090 DATA 11,-2,0, 8,0,-2, 10,2,0, 9,0,2
5100 LET rooms=0
5110 RESTORE 8000+100*rooms: READ r$: IF r$<>"END" THEN LET rooms=rooms+1: IF rooms<10 THEN GO TO 5110

# ---- The title, with a corridor to show the tiles off ---------------------
5190 LET x=6: GO SUB 4000
5200 LET w$="\a\b\a\b\a\b\a\b\a\b\a\b\a\b\a\b\a\b\a\b\a\b\a\b\a\b\a\b\a\b\a\b\a"
5210 PRINT AT 5,0; INK 2;w$( TO 32);w$(2 TO ); PAPER 1,,,,; PAPER 0;w$( TO 32);w$(2 TO )
5220 RESTORE 5230: FOR i=1 TO 4: READ x,t: PRINT AT 7,x;t$(t);AT 8,x;b$(t): NEXT i
5230 DATA 8,5, 10,3, 16,2, 22,4
5240 PRINT AT 13,1;"Push each crate onto a target.";AT 14,3;"You cannot pull one back."
5250 PRINT AT 16,3; INK 5;"I J K L"; INK 7;" or arrows to move"
5300 PRINT AT 19,7; PAPER 6; INK 0;" S start "; PAPER 0; INK 7;"  Q quit"
5310 GO SUB 900: IF k$<>"s" THEN GO TO 5310
5320 BEEP .03,12: BEEP .03,19: GO TO 2000

# ---- The pictures ---------------------------------------------------------
# Brick: \a \b
7000 DATA BIN 11111111,BIN 11111110,\
          BIN 10111111,BIN 11111110,\
          BIN 11111111,BIN 11111110,\
          BIN 11111111,BIN 11111100,\
          BIN 11111111,BIN 11101010,\
          BIN 11111101,BIN 01010100,\
          BIN 10101010,BIN 10101010,\
          BIN 00000000,BIN 00000000
# Target: \c to \f
7010 DATA BIN 00000000,BIN 00000000,\
          BIN 00000000,BIN 00000000,\
          BIN 00000011,BIN 11000000,\
          BIN 00001100,BIN 00110000,\
          BIN 00010000,BIN 00001000,\
          BIN 00010001,BIN 10001000,\
          BIN 00100011,BIN 11000100,\
          BIN 00100111,BIN 11100100,\
          BIN 00100111,BIN 11100100,\
          BIN 00100011,BIN 11000100,\
          BIN 00010001,BIN 10001000,\
          BIN 00010000,BIN 00001000,\
          BIN 00001100,BIN 00110000,\
          BIN 00000011,BIN 11000000,\
          BIN 00000000,BIN 00000000,\
          BIN 00000000,BIN 00000000
# Crate: \g to \j
7020 DATA BIN 11111111,BIN 11111111,\
          BIN 10000000,BIN 00000001,\
          BIN 10100000,BIN 00000101,\
          BIN 10011111,BIN 11111001,\
          BIN 10010010,BIN 01001001,\
          BIN 10010010,BIN 10001001,\
          BIN 10010011,BIN 00011001,\
          BIN 10010010,BIN 00101001,\
          BIN 10010100,BIN 01001001,\
          BIN 10011000,BIN 11001001,\
          BIN 10010001,BIN 01001001,\
          BIN 10010010,BIN 01001001,\
          BIN 10011111,BIN 11111001,\
          BIN 10100000,BIN 00000101,\
          BIN 10000000,BIN 00000001,\
          BIN 11111111,BIN 11111111
# Crate on a target: \k to \n
7030 DATA BIN 11111111,BIN 11111111,\
          BIN 10000000,BIN 00000001,\
          BIN 10100000,BIN 00000101,\
          BIN 10011111,BIN 11111001,\
          BIN 10010000,BIN 00001001,\
          BIN 10010000,BIN 00101001,\
          BIN 10010000,BIN 01101001,\
          BIN 10010100,BIN 11001001,\
          BIN 10010111,BIN 10001001,\
          BIN 10010011,BIN 00001001,\
          BIN 10010000,BIN 00001001,\
          BIN 10010000,BIN 00001001,\
          BIN 10011111,BIN 11111001,\
          BIN 10100000,BIN 00000101,\
          BIN 10000000,BIN 00000001,\
          BIN 11111111,BIN 11111111
# Porter: \o to \r
7040 DATA BIN 00000111,BIN 11100000,\
          BIN 00001111,BIN 11110000,\
          BIN 00011111,BIN 11111000,\
          BIN 00001000,BIN 00010000,\
          BIN 00001010,BIN 01010000,\
          BIN 00001000,BIN 00010000,\
          BIN 00000101,BIN 10100000,\
          BIN 00011110,BIN 01111000,\
          BIN 00110111,BIN 11101100,\
          BIN 01100101,BIN 10100110,\
          BIN 01100111,BIN 11100110,\
          BIN 00000111,BIN 11100000,\
          BIN 00000110,BIN 01100000,\
          BIN 00000110,BIN 01100000,\
          BIN 00011110,BIN 01111000,\
          BIN 00000000,BIN 00000000

# ---- The rooms: up to ten, a hundred lines apart --------------------------
#   - floor   # wall   . target   C crate   * crate on a target
#   P player           + player on a target
8000 DATA "########"
8010 DATA "#------#"
8020 DATA "#-P-C--#"
8030 DATA "#-##---#"
8040 DATA "#-##---#"
8050 DATA "#----.-#"
8060 DATA "###---##"
8070 DATA "########"

8100 DATA "########"
8110 DATA "########"
8120 DATA "#--#---#"
8130 DATA "#-.--.-#"
8140 DATA "#-C----#"
8150 DATA "##-C#-P#"
8160 DATA "##--####"
8170 DATA "########"

8200 DATA "########"
8210 DATA "########"
8220 DATA "#--#---#"
8230 DATA "#------#"
8240 DATA "#-C----#"
8250 DATA "##.C#-P#"
8260 DATA "##.-####"
8270 DATA "########"

8300 DATA "########"
8310 DATA "##-P####"
8320 DATA "##CC---#"
8330 DATA "#--#.#-#"
8340 DATA "#.--.--#"
8350 DATA "###C-###"
8360 DATA "###--###"
8370 DATA "########"

8400 DATA "########"
8410 DATA "#..-#.-#"
8420 DATA "#PC-C--#"
8430 DATA "##-##--#"
8440 DATA "#-----##"
8450 DATA "#--#C-##"
8460 DATA "####--##"
8470 DATA "########"

8500 DATA "########"
8510 DATA "###--###"
8520 DATA "#.-----#"
8530 DATA "#-#.-#-#"
8540 DATA "#-C-.--#"
8550 DATA "##C#-C-#"
8560 DATA "##P--###"
8570 DATA "########"

8600 DATA "########"
8610 DATA "##---###"
8620 DATA "##C#---#"
8630 DATA "#-PCC#-#"
8640 DATA "#-#*--.#"
8650 DATA "#-.--.-#"
8660 DATA "###--###"
8670 DATA "########"

8700 DATA "########"
8710 DATA "####P-.#"
8720 DATA "#---C#-#"
8730 DATA "#-#.-C-#"
8740 DATA "#--C#*-#"
8750 DATA "##-.---#"
8760 DATA "##--####"
8770 DATA "########"

8990 DATA "END"

# ---- Quit, and let held keys repeat again ---------------------------------
9000 PRINT AT 21,3;"Type RUN to play again."
9010 POKE 23561,35: STOP
