       01  FLAGS.
           05  KIND             PIC X(2).
               88  SALE         VALUES 'S', 'S2'.
               88  IS-BLANK     VALUE SPACES.
               88  LOW          VALUE LOW-VALUES X'0101'.
               88  UP-TO-NINE   VALUE 'A' THRU '9'.
           05  AGE              PIC S99.
               88  YOUNG        VALUE -1, 3 THRU 17, 1000.
           05  PRICE            PIC 9V9.
               88  CHEAP        VALUE ZERO THRU 1.5.
               88  UNPRICED     VALUE SPACES.
           05  MARK             PIC X OCCURS 2.
               88  TICKED       VALUE 'Y' WHEN SET TO FALSE IS 'N'.
           05  PERIOD.
               88  FIRST-PERIOD VALUE 'Q 01'.
               10  UNIT         PIC X(2).
               10  NUM          PIC 99.
