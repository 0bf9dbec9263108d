# MAP QUERIES: four subroutines that read and change a tile map, and refuse
# whatever does not make sense. Lines 9000 on are the subroutines, to copy
# into a game of your own. The rest is an example that you can walk about in.
#
#   I J K L or the arrows  move, off the map too
#   0 to 9  SET that tile        Q  quit

# ---- The example: a 7 by 5 map of tiles 0 to 3 ----------------------------
  10 LET get=9100: LET set=9200: LET property=9300: LET pixel8=9400
  20 LET w=7: LET h=5: LET cap=35: LET max=3: LET pc=4: DIM m(cap): DIM p(pc)
  30 FOR i=0 TO cap-1: LET m(i+1)=i-4*INT (i/4): NEXT i
# The flags mean what the game likes. Here 1 is solid and 2 is an exit.
  40 LET p(1)=0: LET p(2)=1: LET p(3)=2: LET p(4)=3
  50 BORDER 0: PAPER 0: INK 7: BRIGHT 1: CLS : PRINT PAPER 1;" MAP QUERIES",,

 100 LET x=3: LET y=2: GO SUB get: PRINT AT 2,1;"Tile: ";tile
 110 GO SUB property: PRINT AT 3,1;"Flags: ";flags
 120 LET tile=2: GO SUB set
 130 LET wx=24: LET wy=16: GO SUB pixel8: PRINT AT 4,1;"Changed tile: ";tile
 140 GO SUB 1000

# ---- Walk about. The cursor may go one cell off the map -------------------
# Spaces printed OVER a cell, with INK 8 to keep its colour, change only its FLASH.
 200 PRINT OVER 1; INK 8; FLASH 1;AT 9+y+y,3+x+x;"  ";AT 10+y+y,3+x+x;"  "
 210 GO SUB get: PRINT AT 9,26;x;",";y;"  ";AT 10,26;valid;AT 11,26;tile: LET f=5: IF valid THEN GO SUB property: LET f=flags+1
 220 PRINT AT 12,26;flags;AT 13,20; INK 4;f$(f)
# The ROM leaves each new key at 23560. The arrows are codes 8 to 11.
 230 LET k=PEEK 23560: IF NOT k THEN GO TO 230
 240 POKE 23560,0: LET k$=CHR$ (k+(32 AND k>64 AND k<91)): IF k>47 AND k<58 THEN GO TO 400
 250 IF k$="q" THEN STOP
 260 PRINT OVER 1; INK 8;AT 9+y+y,3+x+x;"  ";AT 10+y+y,3+x+x;"  "; OVER 0;AT 18,20;"       "
 270 LET x=x+((k$="l" OR k=9) AND x<w)-((k$="j" OR k=8) AND x>=0)
 280 LET y=y+((k$="k" OR k=10) AND y<h)-((k$="i" OR k=11) AND y>=0)
 290 GO TO 200

 400 LET tile=VAL k$: GO SUB set
 410 IF valid THEN PRINT AT 18,20; INK 4;"Written";AT 9+y+y,3+x+x;c$(tile+1);AT 10+y+y,3+x+x;c$(tile+1): BEEP .02,24
 420 IF NOT valid THEN PRINT AT 18,20; PAPER 2;"Refused": BEEP .04,-12
 430 GO TO 200

# ---- Draw the example -----------------------------------------------------
1000 RESTORE 2000: FOR i=USR "a" TO USR "a"+7: READ t,k,f,x: POKE i,t: POKE i+8,k: POKE i+16,f: POKE i+24,x: NEXT i
# c$() is half a cell of each tile. CHR$ 16 puts its INK in the string.
1010 DIM c$(4,4): FOR i=1 TO 4: READ t,k$: LET c$(i)=CHR$ 16+CHR$ t+k$+k$: NEXT i
1020 DIM f$(5,11): FOR i=1 TO 5: READ f$(i): NEXT i
1030 FOR y=0 TO h-1: LET k$=""
1040 FOR x=0 TO w-1: LET k$=k$+c$(m(y*w+x+1)+1): NEXT x
1050 PRINT AT 9+y+y,3;k$;AT 10+y+y,3;k$: NEXT y
1060 PLOT 6,121: DRAW 147,0: DRAW 0,-115: DRAW -147,0: DRAW 0,115
1070 PRINT AT 7,20; INK 6;"GET"; INK 5;AT 9,20;"x,y";AT 10,20;"valid";AT 11,20;"tile";AT 12,20;"flags";AT 15,20; INK 6;"SET"
1080 FOR i=0 TO 3: PRINT AT 16,20+3*i;i;c$(i+1, TO 3): NEXT i
1090 PRINT #1;AT 1,1; BRIGHT 1; INK 5;"IJKL"; INK 7;" move  "; INK 5;"0-9"; INK 7;" set  "; INK 5;"Q"; INK 7;" quit"
1100 LET x=3: LET y=2: POKE 23560,0: RETURN

# Grass, wall, exit and water side by side: \a to \d
2000 DATA BIN 00000000,BIN 11111110,BIN 11111111,BIN 00000000,\
          BIN 00000000,BIN 11111110,BIN 10000001,BIN 01100000,\
          BIN 01010000,BIN 11111110,BIN 10111101,BIN 10010001,\
          BIN 00100000,BIN 00000000,BIN 10100101,BIN 00001110,\
          BIN 00000000,BIN 11101111,BIN 10100101,BIN 00000000,\
          BIN 00000101,BIN 11101111,BIN 10111101,BIN 01100000,\
          BIN 00000010,BIN 11101111,BIN 10000001,BIN 10010001,\
          BIN 00000000,BIN 00000000,BIN 11111111,BIN 00001110
2010 DATA 4,"\a", 2,"\b", 6,"\c", 5,"\d"
2020 DATA "open","solid","exit","solid, exit","no cell"

# ==== The subroutines ======================================================
# The caller provides
#
#   m()   the map, row after row: cell x,y is m(y*w+x+1), counting from 0,0
#   w, h  its width and height, 1 to 255
#   cap   how many elements m() really has: at least w*h
#   max   the highest tile, 0 to 255
#   p()   the flags of each tile: those of tile t are p(t+1)
#   pc    how many elements p() really has: at least max+1
#
# Each sets valid to 1 or 0. Look at that first: tile 0 is a real tile.
# They also change flags and index, and they never draw or wait.
# Sizes, cells and tiles must be whole: BASIC would round a subscript in silence.

# ---- Is x,y a cell of a sound map? If so it is m(index) -------------------
9000 LET valid=0: LET flags=0
9010 IF w<1 OR w>255 OR h<1 OR h>255 OR w<>INT w OR h<>INT h OR cap<w*h THEN RETURN
9020 IF max<0 OR max>255 THEN RETURN
9030 IF x<0 OR x>=w OR y<0 OR y>=h OR x<>INT x OR y<>INT y THEN RETURN
9040 LET index=y*w+x+1: LET valid=1: RETURN

# ---- GET: x,y to tile, which is 0 when refused ----------------------------
9100 LET tile=0: GO SUB 9000: IF NOT valid THEN RETURN
9110 LET tile=m(index): GO SUB 9500: IF NOT valid THEN LET tile=0
9120 RETURN

# ---- SET: write tile at x,y. A refused write changes nothing --------------
9200 GO SUB 9000: IF valid THEN GO SUB 9500: IF valid THEN LET m(index)=tile
9210 RETURN

# ---- PROPERTY: tile to flags, which are 0 when refused. Needs no map ------
9300 LET valid=0: LET flags=0: IF max<0 OR max>255 OR pc<max+1 THEN RETURN
9310 GO SUB 9500: IF valid THEN LET flags=p(tile+1)
9320 RETURN

# ---- PIXEL8: GET the cell that holds pixel wx,wy, with cells 8 pixels square
9400 IF wx<0 OR wx>65535 OR wy<0 OR wy>65535 THEN LET x=0: LET y=0: LET tile=0: LET flags=0: LET valid=0: RETURN
9410 LET x=INT (wx/8): LET y=INT (wy/8): GO TO 9100

# ---- Is tile a tile? ------------------------------------------------------
9500 LET valid=tile>=0 AND tile<=max AND tile=INT tile: RETURN
