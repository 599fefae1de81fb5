       05  NAME      PIC X(3).
       05  FILLER    PIC X(2) VALUE '::'.
       05  ZONED     PIC 9(2).
       05  PACKED    PIC 9(3) COMP-3.
       05  SHOWN     PIC 9,9 VALUE 1,5.
