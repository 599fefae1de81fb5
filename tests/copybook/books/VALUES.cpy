       01  TEXTS.
           05  RULE             PIC X(5) VALUE ALL '* '.
               88  DOTTED       VALUE ALL '* '.
           05  NINES            PIC 9(3) VALUE ALL '9'.
               88  AT-LIMIT     VALUE 1, ALL '9'.
           05  SHIFTED          PIC X(4) JUSTIFIED RIGHT VALUE ' AB'.
               88  AT-RIGHT     VALUE '  AB'.
               88  AT-LEFT      VALUE 'AB'.
       01  WIDE.
           05  LETTER           PIC N VALUE HIGH-VALUES.
               88  IN-RANGE     VALUE N'0' THRU N'Z'.
       01  COUNTED.
           05  N                PIC 9 VALUE 2.
           05  SLOT OCCURS 1 TO 3 DEPENDING ON N.
               88  FREE-SLOT    VALUE 'F0'.
               10  STATE        PIC X VALUE 'F'.
               10  USES         PIC 9.
       01  FILLERS.
           05  FILLER           PIC 9(3) VALUE 5.
           05  FILLER           PIC S9(3) COMP-3 VALUE -12.
           05  FILLER           PIC 9(3) COMP-3 VALUE ZERO.
           05  FILLER           PIC S9(4) COMP VALUE -2.
           05  FILLER           PIC X(2) OCCURS 2 VALUE 'A'.
       01  VIEWED.
           05  OUTER VALUE 'AB'.
               10  PAIR         PIC X(2).
               10  WORD REDEFINES PAIR PIC S9(4) COMP.
           05  GRADES.
               10  FILLER       PIC X VALUE 'C'.
               10  FILLER       PIC X VALUE 'D'.
           05  GRADE REDEFINES GRADES PIC X OCCURS 2.
       01  SPARE.
           05  RESERVED.
               10  FILLER       PIC X(2).
           05  TAIL             PIC X.
