//! `read_into` gives the records of `read`, in the memory of the last.

use flatfile::{Field, FlatFile};

#[derive(Field, Debug, Default, PartialEq)]
struct Name(String);

#[derive(FlatFile, Debug, Default, PartialEq)]
struct Address {
    town: String,
}

#[derive(FlatFile, Debug, Default, PartialEq)]
struct Person {
    id: u8,
    name: Name,
    note: Option<String>,
    raw: Vec<u8>,
    #[flatfile(flatten)]
    homes: [Address; 2],
    #[flatfile(separator = ';')]
    marks: Vec<u8>,
    pets: Vec<String>,
}

fn addresses(person: &Person) -> [*const u8; 7] {
    let (note, pets) = (person.note.as_ref().unwrap(), person.pets.as_ptr().cast());
    let (name, town) = (person.name.0.as_ptr(), person.homes[1].town.as_ptr());
    [
        name,
        note.as_ptr(),
        person.raw.as_ptr(),
        town,
        person.marks.as_ptr(),
        pets,
        person.pets[0].as_ptr(),
    ]
}

#[test]
fn strings_and_vecs_keep_their_memory() {
    let file = "1,Annabel,late,xyz,Leeds,York,1;2;3,Rex,Tom\n2,Bo,\"a\"\"\",q,Ely,Rye,4,Al\n";
    let (mut reader, mut person) = (Person::reader(file.as_bytes()), Person::default());
    assert!(reader.read_into(&mut person).unwrap());
    let before = addresses(&person);
    assert!(reader.read_into(&mut person).unwrap());
    assert_eq!(addresses(&person), before);
    assert_eq!((&*person.name.0, person.note.as_deref()), ("Bo", Some("a\"")));
    assert_eq!(
        (&person.raw[..], &person.marks[..], &person.pets[..]),
        (&b"q"[..], &[4][..], &["Al".to_owned()][..])
    );
    assert!(!reader.read_into(&mut person).unwrap());
    assert_eq!(person.id, 2);
}

#[test]
fn it_gives_the_records_and_errors_of_read() {
    #[derive(FlatFile, Debug)]
    enum Line {
        #[flatfile(tag = "P")]
        Person(Person),
        #[flatfile(tag = "A")]
        Address(Address),
    }
    let rows = [
        "P,1,Ann,,x,a,b,,Rex,Tom,Al",
        "P,2,B,note,,,c,1;2",
        "P,x,C,n,y,d,e,3,Po",
        "A,Ely",
        "Q",
        "P,4,D,,,,,1;z,Mo",
    ];
    let mut rng = fastrand::Rng::with_seed(14);
    let file: String = (0..3000).map(|_| format!("{}\n", rng.choice(rows).unwrap())).collect();
    let (mut reader, mut line) = (Line::reader(file.as_bytes()), Line::Address(Address::default()));
    for expected in Line::reader(file.as_bytes()) {
        let outcome = reader.read_into(&mut line).map(|has_record| has_record.then_some(&line));
        assert_eq!(format!("{outcome:?}"), format!("{:?}", expected.map(Some)));
    }
    assert!(!reader.read_into(&mut line).unwrap());
}
