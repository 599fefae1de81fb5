//! Pictures that were drawn at random, once, since a picture must be known at build time.
//!
//! They leave out what GnuCOBOL 3.1 refuses or edits against the standard: a sign before `$` or
//! after `P`, a sign after nothing but a floating `$`, and `/` or `0` among leading zeros.

use super::Pictures;
use flatfile::FlatFile;
use rust_decimal::Decimal;

pictures! {
    Edited, "gnucobol",
    "++++++++99.9" "$9,999.9(4)" "+ZZZB9(4).9" "-(4)999" "$ZZZZZZ.99+" "*99.999CR" "$**,*99.999CR"
    "+ZZBZZZZZZ99" "$$9B999V99+" "ZZ9CR" "ZZZ,999DB" "+++999/9.99" "$ZZZ,ZZZ,ZZ9,999V9999BCR"
    "****9B9.99+" "*,**9.9+" "+(4)99B9V9(4)" "$9,999.999 BLANK WHEN ZERO" "$,$$$,$$9,999" "99V9"
    "ZZ,ZZ9,999V9(4)CR" "+9" "+(5)999.99" "--,---,999.999 BLANK WHEN ZERO" "$(8)999/9P"
    "$$$,$$$,999.99DB" "+(9)99909" "$*.9999+" "Z(5)99.99-" "+,+++,999" "-,---,--9.9(4)"
    "*(7)9.999BCR" "++,+++,+99" "$$$,$$9.99DB BLANK WHEN ZERO" "-(5)9/9" "-,--9V99" "$$$$$$$$$99P"
    "-909V9" "$***,***,**9.9" "ZZZZZ99909.9" "+++V9 BLANK WHEN ZERO" "**,***,***,999+"
    "$ZZB99+ BLANK WHEN ZERO" "$$$,999V9- BLANK WHEN ZERO" "+++.+++" "$$$,999.999BCR"
    "+ZZZZZBZZZ.99" "99-" "9BCR" "$,$$$,$$9,999V99+" "909.9BCR" "$(7)99/9+ BLANK WHEN ZERO"
    "***,***,999.9CR" "-------9.99" "$,$$9.9999" "$$,$$$,$$$.9(4)CR" "$(7)909.9+" "*(5)9B9V999+"
    "$Z(6).ZZ" "---,---,---,999V9 BLANK WHEN ZERO" "-ZZZ909P" "99CR" "+(9)909V999"
    "+Z(6)9.999 BLANK WHEN ZERO" "-Z,Z99" "9999V9+" "$$,$$$,999.999BCR BLANK WHEN ZERO"
    "*,***,*99BCR" "$$99909CR BLANK WHEN ZERO" "--,999.999" "-,---,--9.9999" "-------9999"
    "$*(5)9(4)CR" "ZZZ,999CR BLANK WHEN ZERO" "*****999/9.999-" "+(8)999B9.99" "$999.99+"
    "$**,***,***V**CR" "$$$,$$$,$$9,999.9+ BLANK WHEN ZERO" "****9DB" "-ZZZ,ZZ9" "**DB"
    "$$,$$$,$$9,999.99-" "$,$$$,$$9.99-" "$Z(6)99909V9999-" "$$,$$$,$$9V9+" "--,---.9" "+++,+99"
    "$$,$99.999+" "+ZZ,ZZZ,ZZZ,999V9" "-99909.9 BLANK WHEN ZERO" "--,---,--9.9(4)" "ZZZ,ZZZ.99CR"
    "*.**DB" "9+" "Z(5)99B99+" "$$,$$9DB BLANK WHEN ZERO" "---,999PP" "--9 BLANK WHEN ZERO" "$(4)9-"
    "***,***,*99V999+" "++B+" "---,---,---,999V9" "$ZZ9B9.9BCR" "---9B999.999" "--99.9"
    "---,--9.999" "Z,Z99.9999+" "+++,999.9999 BLANK WHEN ZERO" "$$$,$$$,999.99+" "--"
    "$Z(5)999.9999CR" "$ZZZZZZZZ909.999BCR BLANK WHEN ZERO" "++++++++99/9.9999" "$*******909CR"
    "ZZ9,999PP" "$,$99.9(4)+" "+++B++++++999.9" "$$$9(4).999- BLANK WHEN ZERO" "*****999.9-"
    "++B9.99" "Z,ZZZ,ZZ9,999.99CR" "Z(5)VZZZ-" "Z(7)99.99+" "$$$$$9+" "$$999/9.999BCR" "99.9DB"
    "--99B9.999" "Z,999DB" "+,+++,+++,+99PP BLANK WHEN ZERO" "$Z,ZZZBCR" "$Z(7)99" "$9V99DB"
    "9.999-" "$Z(4)999+" "$99.999" "ZZZ,ZZZ,ZZ9,999.999DB" "---9999" "-ZZBZ9" "*,***,999BCR"
    "99909P" "*9PP" "$Z,ZZZVZZZZ+" "$*(7)9909.9(4)-" "++++999" "-(5)999 BLANK WHEN ZERO" "$(4)9"
    "$**,***,999.99-" "$,$$$,999V9 BLANK WHEN ZERO" "+Z(5)999/9" "$*(8)909+" "ZZ,ZZ9.999+"
    "+,+++,+++.+++" "*(8)9909-" "$Z9+" "$,$$$,$99+" "Z(5)9.99" "$$,$$$,$$$,999-" "+ZZ99B9.9"
    "+999V99" "+++99B99.99" "-(7)99.99" "---99909.9" "++B+9" "++,+99PP" "+++,+++,+++.++++"
    "$ZZZZBZP" "ZZZ99/9+" "$9,999.99-" "+(4)" "$Z.99-"
}

pictures! {
    Commas, "ibm",
    "$909,99BCR DECIMAL-POINT IS COMMA" "---9/9,9(4) DECIMAL-POINT IS COMMA"
    "---B-(5)999,9(4) DECIMAL-POINT IS COMMA" "*.999,99BCR DECIMAL-POINT IS COMMA"
    "+99B99,99 DECIMAL-POINT IS COMMA" "ZZZBZZZ9,9999- DECIMAL-POINT IS COMMA"
    "--9,9 DECIMAL-POINT IS COMMA" "9.999,999- DECIMAL-POINT IS COMMA"
    "*(4)9,9- DECIMAL-POINT IS COMMA" "++,+ DECIMAL-POINT IS COMMA"
    "$Z(6)999,99BCR DECIMAL-POINT IS COMMA" "$Z(7)9,99DB DECIMAL-POINT IS COMMA"
}

pictures! {
    Ibm, "ibm",
    "S9(2)V9(4)" "S9(2) SIGN LEADING" "9(10) COMP-X" "S9(1) SIGN TRAILING SEPARATE" "S9(2) COMP-3"
    "9(5)V9(2)" "S9(6)V9(1)" "9(2) COMP-6" "S9(2)V9(1) SIGN LEADING" "9(5)V9(2) COMP-X"
    "9(2)V9(2) COMP-X" "9(7)V9(1) COMP-X" "S9(1) COMP" "S9(2)V9(3) SIGN TRAILING SEPARATE"
    "9(10)V9(4) COMP-3" "9(4)" "S9(6) COMP-3" "S9(14)V9(1) COMP" "S9(7) COMP-3" "9(5) COMP"
    "S9(4)V9(2) COMP" "S9(3)V9(1) COMP-3" "S9(3) SIGN TRAILING SEPARATE" "S9(4)V9(3) SIGN LEADING"
    "S9(1)V9(2)" "S9(7) COMP" "S9(9) COMP" "9(7)V9(1) COMP-6" "S9(10)V9(3)" "S9(15)V9(2)"
    "S9(9)V9(2) SIGN TRAILING SEPARATE" "S9(2)V9(4) SIGN LEADING" "9(6)V9(1) COMP-X"
    "S9(1)V9(3) SIGN LEADING" "9(3)V9(2) COMP"
}

pictures! {
    Gnu, "gnucobol",
    "S9(2)V9(2) COMP-3" "S9(1) COMP-5" "S9(4)V9(4) COMP-5" "9(1)V9(2)" "S9(1)V9(2) COMP"
    "S9(4)V9(2) SIGN LEADING" "9(5)V9(4) COMP-6" "S9(6)V9(1) COMP-5" "9(11)V9(1) COMP-X"
    "S9(6)V9(1) SIGN LEADING" "9(16)V9(1) COMP-X" "S9(4)V9(1) SIGN LEADING" "9(6)V9(3) COMP-6"
    "9(15)V9(2) COMP-6" "S9(5) COMP-5" "S9(4) SIGN TRAILING SEPARATE" "S9(3)V9(1) COMP-3"
    "S9(6) COMP-3" "S9(3)" "S9(13)V9(4) COMP-5" "9(2)V9(4) COMP-6" "9(8)V9(3) COMP-X"
    "S9(2)V9(1) COMP-5" "S9(6)V9(1)" "S9(7)V9(2) COMP-3" "9(15)V9(2)" "9(7) COMP-5"
    "9(11)V9(4) COMP" "9(1) COMP-6" "S9(2)" "9(3) COMP-X" "9(6)V9(1) COMP" "S9(1)V9(3) SIGN LEADING"
    "S9(1)V9(1) COMP" "S9(1)" "S9(13)V9(4)" "S9(10)V9(1)" "9(14)V9(1) COMP-5" "S9(3)V9(1) COMP-5"
    "S9(7)V9(2) COMP-5" "S9(1)V9(4)" "9(2) COMP-6" "S9(9)V9(2) COMP-3" "S9(7)" "S9(12)V9(4)"
}

pictures! {
    Focus, "microfocus",
    "S9(8)V9(3) SIGN LEADING" "S9(8) SIGN TRAILING SEPARATE" "S9(3)V9(1)"
    "S9(13) SIGN TRAILING SEPARATE" "S9(2)V9(1) SIGN LEADING" "S9(6)V9(3) COMP-5"
    "S9(8)V9(2) SIGN LEADING" "S9(1)V9(2) COMP-5" "S9(10) SIGN TRAILING SEPARATE"
    "S9(11)V9(3) COMP-5" "S9(13)V9(3) COMP" "9(10)V9(3) COMP-X" "S9(6) COMP-3" "S9(3)V9(1) COMP"
    "S9(7) SIGN TRAILING SEPARATE" "9(1)V9(1) COMP-6" "S9(14)V9(3) COMP" "9(14)V9(2) COMP-6"
    "S9(2) COMP" "9(1) COMP-6" "9(13)V9(2) COMP-6" "S9(14)V9(3) COMP-5" "S9(5)V9(3) SIGN LEADING"
    "S9(18) COMP-5" "9(1) COMP" "S9(17)" "9(4)" "S9(7) COMP-5" "S9(3)V9(3) COMP-5" "S9(5) COMP-5"
    "S9(4) SIGN TRAILING SEPARATE" "9(1)V9(4) COMP-X" "S9(3) COMP" "9(5)V9(1) COMP-X"
    "S9(1)V9(1) COMP" "S9(10)V9(3) COMP" "S9(1)V9(1) SIGN LEADING" "S9(10)" "S9(1)V9(2) COMP"
    "9(4)V9(2)"
}
