//! In long runs of like rows, numbers are converted a column at a time. They must read as `std`
//! reads them.

use fastrand::Rng;
use flatfile::{FlatFile, Owned};

#[derive(FlatFile)]
struct Row(u32, f64, i16, Option<f32>, u8);

#[derive(FlatFile)]
#[flatfile(delimiter = "|~|")]
struct Long(#[flatfile(flatten)] Row);

#[derive(FlatFile)]
#[flatfile(delimiter = ';', decimal = ',')]
struct Comma(#[flatfile(flatten)] Row);

#[derive(FlatFile)]
#[flatfile(delimiter = blanks)]
struct Aligned(#[flatfile(flatten)] Row);

const NO_NUMBERS: [&str; 12] =
    ["-", ".", "-.", "--1", "1-", "1.2.3", "..1", "1/2", "1:", "x1", "1.-2", "12345x78"];

/// A number for a column of that many digits, which now and then has too many or is none.
fn cell(rng: &mut Rng, most: usize, is_signed: bool, has_point: bool) -> String {
    if rng.u8(..60) == 0 {
        return rng.choice(NO_NUMBERS).unwrap().into();
    }
    let most = most + usize::from(rng.u8(..8) == 0);
    let mut text: String = (0..rng.usize(1..=most)).map(|_| rng.digit(10)).collect();
    if has_point && rng.u8(..4) > 0 {
        text.insert(rng.usize(..=text.len()), '.');
    }
    match rng.u8(..if is_signed { 8 } else { 200 }) {
        0 | 1 => format!("-{text}"),
        2 => format!("+{text}"),
        _ => text,
    }
}

fn by_std([a, b, c, d, e]: &[String; 5]) -> Option<String> {
    let (a, c, e) = (a.parse::<u32>().ok()?, c.parse::<i16>().ok()?, e.parse::<u8>().ok()?);
    Some(format!("{:?}", (a, b.parse::<f64>().ok()?, c, Some(d.parse::<f32>().ok()?), e)))
}

#[track_caller]
fn check<T: Owned>(inner: fn(T) -> Row, line: fn(&[String; 5], &mut Rng) -> String) {
    let rng = &mut Rng::with_seed(8);
    let shapes =
        [(8, false, false), (7, true, true), (4, true, false), (5, true, true), (2, false, false)];
    let rows = Vec::from_iter(
        (0..3000).map(|_| shapes.map(|(most, sign, point)| cell(rng, most, sign, point))),
    );
    let file: String = rows.iter().map(|cells| line(cells, rng)).collect();
    let outcomes = Vec::from_iter(T::reader(file.as_bytes()));
    assert_eq!(outcomes.len(), rows.len());
    for (cells, outcome) in rows.iter().zip(outcomes) {
        let values =
            outcome.ok().map(inner).map(|Row(a, b, c, d, e)| format!("{:?}", (a, b, c, d, e)));
        assert_eq!(values, by_std(cells), "{cells:?}");
    }
}

#[test]
fn under_any_delimiter_and_line_end() {
    check(|row| row, |cells, _| cells.join(",") + "\n");
    check(|row| row, |cells, _| cells.join(",") + "\r\n");
    check(|Long(row)| row, |cells, _| cells.join("|~|") + "\n");
    check(|Long(row)| row, |cells, _| cells.join("|~|") + "\r\n");
    check(|Comma(row)| row, |cells, _| cells.join(";").replace('.', ",") + "\n");
}

#[test]
fn in_quotes() {
    check(|row| row, |cells, _| format!("\"{}\"\n", cells.join("\",\"")));
    check(|Long(row)| row, |cells, _| format!("\"{}\"\n", cells.join("\"|~|\"")));
    check(
        |row| row,
        |cells, rng| {
            let quoted =
                |cell: &String| if rng.bool() { format!("\"{cell}\"") } else { cell.clone() };
            cells.each_ref().map(quoted).join(",") + "\n"
        },
    );
}

#[test]
fn between_blanks() {
    check(|Aligned(row)| row, |cells, _| cells.join(" ") + "\n");
    check(
        |Aligned(row)| row,
        |cells, _| cells.each_ref().map(|cell| format!("{cell:>12}")).concat() + "\r\n",
    );
    check(
        |Aligned(row)| row,
        |cells, rng| {
            let spaced =
                |cell: &String| format!("{cell}{}", rng.choice([" ", "\t", " \t  "]).unwrap());
            cells.each_ref().map(spaced).concat() + "\n"
        },
    );
}
