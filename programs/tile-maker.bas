# TILE MAKER: paint a 16 by 12 level, play it, and share it as a save code.
#
#   arrows  move     1 to 9  choose a tile    P  paint    H  hold the brush down
#   T  test-play, and back again              R  while playing: type a route
#   C  show the code     L  type or paste a code     N  new level
#   S  save to tape      O  open from tape           Q  quit
#
# The level is l$: its twelve rows end to end, so that column x of row y is
# letter 16*(y-1)+x. That is its save code too. Test-play uses up a copy, v$,
# and so can never change the level.
#
# Tiles go by their number in the palette, s$. t() turns a letter's code into
# that number, and n() counts how many of tiles 3 to 9 the level has.

# FN looks for its DEF from the top of the program. Line 7050 explains this one.
   1 DEF FN s(w$)=USR USR "m"

# ---- Make the UDGs. Each row of a picture is a byte for each of four ------
  10 RESTORE 7000: FOR t=USR "a" TO USR "i" STEP 32
  15 FOR i=t TO t+7: READ k,c,r,q: POKE i,k: POKE i+8,c: POKE i+16,r: POKE i+24,q: NEXT i: NEXT t: GO TO 5000

# ---- Wait for a key: its small letter in k$, or an arrow's step in dx,dy --
# The ROM leaves each new key at 23560. The arrows are codes 8 to 11.
  20 LET k=PEEK 23560: IF NOT k THEN GO TO 20
  30 POKE 23560,0: LET k$=CHR$ (k+(32 AND k>64 AND k<91))
  40 LET dx=(k=9)-(k=8): LET dy=(k=10)-(k=11): IF said THEN GO SUB 710
  50 RETURN

# ---- Check the code in c$ and, if it is sound, make it the level ----------
# f$ lists where the rarer tiles are, and w$ is left with only walls and floor.
  60 LET w$=c$+"!": LET f$=""
  70 LET i=194-FN s(w$): IF i=193 THEN LET l$=c$: GO TO 1000
  75 LET w$(i)=".": LET f$=f$+CHR$ i: IF t(CODE c$(i)+1) THEN GO TO 70
  80 LET m$="Letter "+STR$ i+", "+c$(i)+", is not a tile.": RETURN

# ---- Letter q is in column c of row r -------------------------------------
  90 LET r=INT ((q+15)/16): LET c=q+16-16*r: RETURN

# ---- Draw the level's tile at the i-th place in f$ ------------------------
  95 LET q=CODE f$(i): GO SUB 90: LET t=t(CODE l$(q)+1): PRINT AT r+1,c;t$(t): RETURN

# ---- Editing. The brush is at x,y, which is letter p ----------------------
 100 LET p=16*y+x-16: IF down THEN GO SUB 300
 110 PRINT AT y+1,x; FLASH 1; PAPER 1;t$(brush,3);AT 15,1; FLASH 0; PAPER 0; INK 5;x;",";y;" ";n$(t(CODE l$(p)+1));"  "
 120 GO SUB 20: IF NOT (dx OR dy) THEN GO TO 200
 130 PRINT AT y+1,x;t$(t(CODE l$(p)+1))
 140 IF x+dx>=1 AND x+dx<=16 AND y+dy>=1 AND y+dy<=12 THEN LET x=x+dx: LET y=y+dy
 150 GO TO 100

 200 IF k$="p" THEN GO SUB 300: GO TO 110
 210 IF k$>="1" AND k$<="9" THEN PRINT AT brush+1,18;" ": LET brush=VAL k$: PRINT AT brush+1,18;">": BEEP .01,12+brush: GO TO 100
 220 IF k$="h" THEN LET down=NOT down: GO SUB 1300: GO TO 100
 230 IF k$="t" THEN GO TO 400
 240 IF k$="c" OR k$="s" THEN GO TO 2000
 250 IF k$="l" THEN GO TO 2200
 260 IF k$="o" THEN GO TO 2300
 270 IF k$="n" THEN GO TO 2400
# CONTINUE comes back from this STOP with the level as it was.
 280 IF k$="q" THEN STOP : GO TO 3000
 290 GO TO 120

# ---- Paint letter p. home adds up the places of the starts, so when there
# is just one start, home is where it is.
 300 LET t=t(CODE l$(p)+1): LET n(t)=n(t)-1: LET n(brush)=n(brush)+1
 310 LET home=home+p*((brush=3)-(t=3)): LET l$(p)=s$(brush): BEEP .005,2*brush: RETURN

# ---- Test-play. The walker is on letter q, in column c of row r -----------
 400 IF n(3)<>1 THEN LET m$="To play, paint just one start.": GO SUB 720: GO TO 120
 410 PRINT AT y+1,x;t$(t(CODE l$(p)+1));AT 0,22; PAPER 4; INK 0;" PLAYING  ";AT 15,0; PAPER 0,,
 420 LET v$=l$: LET f$="": LET r$="": LET safe=home: LET coins=0: LET key=0: LET q=home: GO SUB 90
 430 PRINT AT 15,1;t$(4); INK 7;" 0/";n(4): RESTORE 7110: GO SUB 1400
 440 PRINT AT r+1,c; INK 7;"\i"
# The next step is the next letter of the route, or else a key.
 450 IF r$<>"" THEN LET k$=CHR$ (CODE r$+(32 AND r$<"a")): LET r$=r$(2 TO ): LET dx=(k$="r")-(k$="l"): LET dy=(k$="d")-(k$="u"): GO TO 490
 460 GO SUB 20: IF k$="t" THEN GO TO 650
 470 IF k$="r" THEN PRINT AT 0,0;: INPUT "Route, in U D L R: "; LINE r$: POKE 23560,0: GO TO 450
 480 IF k$="q" THEN GO TO 650
 490 IF NOT (dx OR dy) OR c+dx<1 OR c+dx>16 OR r+dy<1 OR r+dy>12 THEN GO TO 450
 500 LET i=q+dx+16*dy: LET t=t(CODE v$(i)+1): IF t=1 THEN BEEP .02,-24: GO TO 450
 510 IF t=8 AND NOT key THEN LET m$="That door needs a key.": GO SUB 720: GO TO 450
 520 PRINT AT r+1,c;t$(t(CODE v$(q)+1)): LET q=i: LET c=c+dx: LET r=r+dy: IF t<4 THEN GO TO 440
# Each of tiles 4 to 9 has its own line.
 530 PRINT AT r+1,c; INK 7;"\i": GO TO 500+10*t
 540 LET coins=coins+1: PRINT AT 15,3;coins;"/";n(4): BEEP .02,24: BEEP .04,31: GO TO 600
 550 LET m$="Ouch! Spikes.": GO SUB 720: PRINT AT r+1,c;t$(5): LET q=safe: GO SUB 90: GO TO 440
 560 LET safe=q: LET m$="Checkpoint reached.": GO SUB 700: GO TO 450
 570 LET key=1: PRINT AT 15,16;t$(7): LET m$="You have the key.": GO SUB 700: GO TO 600
 580 LET m$="The door swings open.": GO SUB 700: GO TO 600
 590 LET m$="Out, with "+STR$ coins+" of "+STR$ n(4)+" coins!": GO SUB 700: FOR i=16 TO 28 STEP 4: BEEP .06,i: NEXT i: GO TO 450
# What is taken becomes floor, and f$ lists it to be drawn again afterwards.
 600 LET v$(q)=".": LET f$=f$+CHR$ q: GO TO 450
 650 LET f$=f$+CHR$ q: FOR i=1 TO LEN f$: GO SUB 95: NEXT i: PRINT AT 15,0,,: GO SUB 1200: GO TO 100

# ---- Say m$ until the next key: good news at 700, bad at 720 --------------
 700 PRINT AT 16,0,,AT 16,1; INK 4;m$: BEEP .03,19: LET said=1: RETURN
 710 PRINT AT 16,0,,: LET said=0: RETURN
 720 PRINT AT 16,0,,AT 16,1; PAPER 2;m$: BEEP .08,-12: LET said=1: RETURN

# ---- Draw a new level, and count its tiles --------------------------------
# For a moment the character set, whose address is at 23606, is moved so that
# "#" falls on \a and "." on \l. Then a whole row of walls and floor is one PRINT.
1000 LET i=USR "a"-8*CODE "#": POKE 23606,i-256*INT (i/256): POKE 23607,INT (i/256)
1010 FOR r=1 TO 12: PRINT AT r+1,1; INK 2;w$(16*r-15 TO 16*r): NEXT r: POKE 23606,0: POKE 23607,60
1020 DIM n(9): LET home=0
1030 FOR i=1 TO LEN f$: GO SUB 95: LET n(t)=n(t)+1: IF t=3 THEN LET home=home+q
1040 NEXT i: LET down=0: LET m$="": RETURN

# ---- The editor's labels --------------------------------------------------
1200 PRINT AT 0,22; PAPER 6; INK 0;" EDITING  ": RESTORE 7100: GO SUB 1400
1300 PRINT AT 12,19; INK 5;"H"; INK 7;" brush "; INVERSE down;("down" AND down)+("up  " AND NOT down): RETURN
# Four rows of keys, from DATA.
1400 FOR i=18 TO 21: READ k$,w$,c$,m$: PRINT AT i,1; INK 5;k$; INK 7;" ";w$,; INK 5;c$; INK 7;" ";m$,: NEXT i: RETURN

# ---- C and S: a level needs one start and an exit -------------------------
2000 IF n(3)<>1 THEN LET m$="It needs one start, not "+STR$ n(3)+".": GO SUB 720: GO TO 120
2010 IF NOT n(9) THEN LET m$="It needs an exit.": GO SUB 720: GO TO 120
2020 IF k$="s" THEN DIM a$(192): LET a$=l$: SAVE "level" DATA a$(): POKE 23560,0: LET m$="Saved to tape.": GO TO 2500
2030 PRINT AT 15,0; INK 6;" Your save code. Press any key. "; PAPER 1; INK 7;l$: BEEP .03,19: GO SUB 20: LET m$="": GO TO 2500

# ---- L: spaces round a pasted code do not count ---------------------------
# INPUT scrolls the screen if it grows as far as the last PRINT, hence the AT.
2200 PRINT AT 0,0;: INPUT "Type or paste a code, then ENTER"; LINE c$: POKE 23560,0: IF LEN c$>255 THEN GO SUB 3100
2210 IF c$<>"" THEN IF c$(1)=" " THEN LET c$=c$(2 TO ): GO TO 2210
2220 IF c$<>"" THEN IF c$(LEN c$)=" " THEN LET c$=c$( TO LEN c$-1): GO TO 2220
2230 IF LEN c$<>192 THEN LET m$="Too "+("short" AND LEN c$<192)+("long" AND LEN c$>192)+": "+STR$ LEN c$+" letters of 192.": GO TO 2510
2240 PRINT AT 16,1;"Reading...": GO SUB 60: IF m$<>"" THEN GO TO 2510
2250 LET m$="Level loaded.": GO TO 2500

# ---- O: the ROM lists what it finds on the tape, from row 19 --------------
2300 GO SUB 2600: PRINT AT 15,1;"Play the tape. To give up,";AT 16,1;"BREAK, then GO TO 3000.";AT 18,0;
# A long list scrolls the blue bar away, and then all must be drawn again.
2310 LOAD "level" DATA a$(): LET c$=a$: IF ATTR (0,0)<>79 THEN GO SUB 3100
2320 GO TO 2230

# ---- N: an empty room -----------------------------------------------------
2400 LET m$="Wipe this level? Y or N": GO SUB 720: GO SUB 20: IF k$<>"y" THEN GO TO 120
2410 LET w$="################": FOR i=1 TO 10: LET w$=w$+"#..............#": NEXT i
2420 LET w$=w$+w$( TO 16): LET l$=w$: LET f$="": GO SUB 1000: GO SUB 1300: GO TO 100

# ---- Back to editing, with m$ as good news or, from 2510, as bad ----------
2500 LET t=700: GO TO 2520
2510 LET t=720
2520 LET e$=m$: GO SUB 2600: GO SUB 1200: LET m$=e$: IF m$<>"" THEN GO SUB t
2530 GO TO 100
2600 PRINT AT 15,0,,,,,,,,,,,,,,: RETURN

# ---- Draw everything, with the level in l$ --------------------------------
3000 POKE 23560,0: LET c$="": GO SUB 3100: GO SUB 1200: GO TO 100
3100 CLS : PRINT PAPER 1;" TILE MAKER",,: INK 5: PLOT 6,161: DRAW 131,0: DRAW 0,-99: DRAW -131,0: DRAW 0,99: INK 7
3110 FOR i=1 TO 9: PRINT AT i+1,19; INK 5;i;" ";t$(i); INK 7;" ";n$(i): NEXT i
3120 PRINT AT brush+1,18;">";AT 13,19; INK 5;"P"; INK 7;" paint"
3130 LET e$=c$: LET c$=l$: GO SUB 60: LET c$=e$: RETURN

# ---- Set up ---------------------------------------------------------------
# BASIC finds lines and variables by counting from the first, so the busiest come first.
5000 LET x=8: LET y=6: LET brush=1: LET said=0
5010 BORDER 0: PAPER 0: INK 7: BRIGHT 1: CLS
# t$() is a tile's picture. CHR$ 16 puts its INK in the string.
5020 LET s$="#.S*^CKDE": DIM t(256): DIM t$(9,3): DIM n$(9,7)
5030 FOR i=1 TO 9: READ n$(i),c,k$: LET t$(i)=CHR$ 16+CHR$ c+k$: LET t(CODE s$(i)+1)=i: NEXT i
5040 FOR i=USR "m" TO USR "m"+25: READ k: POKE i,k: NEXT i
5050 RESTORE 8000: LET l$="": FOR i=1 TO 12: READ k$: LET l$=l$+k$: NEXT i: GO TO 3000

# ---- The pictures ---------------------------------------------------------
# Wall, start, coin, spikes: \a to \d
7000 DATA BIN 11111110,BIN 01111110,BIN 00111100,BIN 00000000,\
          BIN 11111110,BIN 11000011,BIN 01100110,BIN 01000100,\
          BIN 11111110,BIN 11011111,BIN 11011111,BIN 01000100,\
          BIN 00000000,BIN 11000011,BIN 11011111,BIN 01000100,\
          BIN 11101111,BIN 11111011,BIN 11111111,BIN 11101110,\
          BIN 11101111,BIN 11000011,BIN 11111111,BIN 11101110,\
          BIN 11101111,BIN 01111110,BIN 01111110,BIN 11101110,\
          BIN 00000000,BIN 00000000,BIN 00111100,BIN 11111111
# Checkpoint, key, door, exit: \e to \h
7010 DATA BIN 01110000,BIN 00000000,BIN 00111100,BIN 00011000,\
          BIN 01111100,BIN 01100000,BIN 01111110,BIN 00111100,\
          BIN 01111111,BIN 10010000,BIN 11100111,BIN 01111110,\
          BIN 01111100,BIN 10011111,BIN 11100111,BIN 11111111,\
          BIN 01110000,BIN 10010101,BIN 11110111,BIN 01111110,\
          BIN 01000000,BIN 01100101,BIN 11110111,BIN 01100110,\
          BIN 01000000,BIN 00000000,BIN 11111111,BIN 01100110,\
          BIN 11100000,BIN 00000000,BIN 11111111,BIN 01100110
# Walker, two spare, floor: \i to \l
7020 DATA BIN 01000010,BIN 00000000,BIN 00000000,BIN 00000000,\
          BIN 00111100,BIN 00000000,BIN 00000000,BIN 00000000,\
          BIN 01111110,BIN 00000000,BIN 00000000,BIN 00000000,\
          BIN 11011011,BIN 00000000,BIN 00000000,BIN 00010000,\
          BIN 11111111,BIN 00000000,BIN 00000000,BIN 00000000,\
          BIN 10111101,BIN 00000000,BIN 00000000,BIN 00000000,\
          BIN 01111110,BIN 00000000,BIN 00000000,BIN 00000000,\
          BIN 10011001,BIN 00000000,BIN 00000000,BIN 00000000
7030 DATA "wall",2,"\a", "floor",2,"\l", "start",4,"\b", "coin",6,"\c", "spikes",7,"\d"
7040 DATA "flag",5,"\e", "key",6,"\f", "door",3,"\g", "exit",4,"\h"

# Machine code, kept in the spare UDGs. FN s(w$) is how many letters are left
# when it has skipped the leading walls and floor. BASIC would take three
# seconds to look through a level.
#   ld hl,(23563): ld bc,4: add hl,bc          find the function's argument
#   ld e,(hl): inc hl: ld d,(hl): inc hl       where its letters are
#   ld c,(hl): inc hl: ld b,(hl)               and how many
#   look: ld a,(de): cp "#": jr z,skip
#         cp ".": ret nz                       USR gives what is left in bc
#   skip: inc de: dec bc: jr look
7050 DATA 42,11,92,1,4,0,9, 94,35,86,35, 78,35,70, 26,254,35,40,3, 254,46,192, 19,11,24,244

# The keys for editing, and for playing.
7100 DATA "Arrows","move","T","test-play", "C","show code","L","load a code", "S","save to tape","O","open tape", "N","new level","Q","quit"
7110 DATA "Arrows","walk","T","edit again", "R","type a route","","", "","","","", "","","",""

# ---- The level to begin with ----------------------------------------------
#   # wall   . floor   S start   * coin   ^ spikes
#   C checkpoint       K key     D door   E exit
8000 DATA "################"
8010 DATA "#S...#....^...*#"
8020 DATA "#.##.#.##...##.#"
8030 DATA "#.*#...#*.^.#K.#"
8040 DATA "#.####.#########"
8050 DATA "#....^.......^*#"
8060 DATA "####...C.###...#"
8070 DATA "#*.#.^.....#.^.#"
8080 DATA "#..#####D###...#"
8090 DATA "#.^....#..*#####"
8100 DATA "#...##........E#"
8110 DATA "################"
