       01  EXPORT.
           05  HEAD.
               10  KIND       PIC X.
           05  BODY           PIC X(4).
           05  CUSTOMER REDEFINES BODY.
               10  NAME       PIC X(3).
           05  ACCOUNT REDEFINES BODY.
               10  N          PIC 9.
               10  CODES      PIC 9(2) COMP OCCURS 2 DEPENDING N.
           05  TOTAL REDEFINES BODY PIC 9(3) COMP-3.
