# Sorting, slicing and scrolling
10 DIM w$(30,6)
20 FOR i=1 TO 30: LET t$="": FOR j=1 TO 6: LET t$=t$+CHR$ (97+RND*25): NEXT j: LET w$(i)=t$: NEXT i
30 FOR i=1 TO 29: FOR j=i+1 TO 30
40 IF w$(j)<w$(i) THEN LET t$=w$(i): LET w$(i)=w$(j): LET w$(j)=t$
50 NEXT j: POKE 23692,255: PRINT w$(i);" ";STR$ (i*i);TAB 20;w$(i,2 TO 4): NEXT i
60 GO TO 20
