      * ```compile_fail
      * <b>[no link]</b> https://example.com
       01  ACCT-RECORD.
           05  ACCT-TYPE          PIC X(3) VALUE 'AB'.
           05  ACCT-2ND_Line      PIC 99 VALUE 7.
           05  ACCT-SIGNED        PIC S9(3) VALUE -12.
           05  ACCT-WORD          PIC 9(2) COMP.
           05  ACCT-HUGE          PIC S9(20) COMP-3.
           05  ACCT-RATE          PIC 9V99 VALUE 1.5.
           05  ACCT-EXACT         PIC 9(28)V9.
           05  ACCT-SHORT-FLOAT   COMP-1 VALUE 0.5.
           05  ACCT-LONG-FLOAT    COMP-2.
           05  ACCT-WIDE          PIC N(2).
           05  FILLER             PIC X(2) VALUE '##'.
           05  ACCT-HOME.
               10  ACCT-PLACE.
                   15  SELF       PIC X(2) VALUE ALL '*'.
           05  ACCT-WORK VALUE 'XY12'.
               10  ACCT-PLACE.
                   15  CITY       PIC X(2).
                   15  CITY       PIC 9(2).
           05  FILLER COMP-3.
               10  INSIDE         PIC 9(3) VALUE ZERO.
           05  SIGNS SIGN LEADING SEPARATE.
               10  PLUS           PIC S9.
               10  PLAIN          PIC 9.
