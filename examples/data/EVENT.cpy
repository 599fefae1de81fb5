       01  EVENT.
           05  KIND                  PIC X.
           05  DETAILS               PIC X(8).
           05  PAYMENT REDEFINES DETAILS.
               10  AMOUNT            PIC S9(7)V99 COMP-3.
           05  MOVE-HOUSE REDEFINES DETAILS.
               10  POSTCODE          PIC X(8).
