       01  GRID.
           05  FEW          PIC 9 OCCURS 32.
           05  MANY         PIC 9 OCCURS 33 TIMES VALUE 5.
           05  FILLER OCCURS 2.
               10  CELL     PIC X.
