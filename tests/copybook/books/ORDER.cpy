       01  ORDER.
           05  HEAD.
               10  N        PIC 9.
           05  BODY.
               10  ITEM     PIC X(2) OCCURS 1 TO 3
                            DEPENDING ON N OF HEAD INDEXED BY I.
           05  TAIL         PIC X.
