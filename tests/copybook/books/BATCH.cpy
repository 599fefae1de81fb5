       01  BATCH-DETAIL.
           05  KIND           PIC X.
           05  AMOUNT         PIC 9(4).
       01  BATCH-HEAD REDEFINES BATCH-DETAIL.
           88  FIRST-BATCH    VALUE 'H1'.
           05  KIND           PIC X.
           05  SERIAL         PIC 9.
