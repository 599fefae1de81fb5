       01  STAMP.
           05  DAY-TEXT       PIC X(4).
           05  FILLER REDEFINES DAY-TEXT.
               10  MONTH      PIC 99.
               10  DAY        PIC 99.
           05  DIGITS REDEFINES DAY-TEXT PIC 9 OCCURS 5.
       01  TRAILER.
           05  DAY-TEXT       PIC X(5).
           05  FILLER         PIC X.
