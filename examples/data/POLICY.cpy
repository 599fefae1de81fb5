000100* One insurance policy, as the nightly job unloads it.
000200 01  POLICY.
000300     05  POL-NUMBER            PIC 9(6).
000400     05  POL-HOLDER            PIC X(20).
000500     05  POL-STATUS            PIC X VALUE 'A'.
000600         88  POL-ACTIVE        VALUE 'A'.
000700         88  POL-LAPSED        VALUE 'L' THRU 'N'.
000800     05  POL-START             PIC 9(8).
000900*    Blank until the first invoice.
001000     05  POL-PREMIUM           PIC S9(7)V99 COMP-3.
001100     05  POL-CLAIMS            PIC 9(4) COMP.
001200     05  FILLER                PIC X(8).
