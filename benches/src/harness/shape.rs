//! What a shape of file is held to, and the tables of results.

use crate::{Contender, Recipe, Speeds, instructions};

/// Makes flatfile's contender and then the other, and checks the values of both.
pub type Make = fn(Recipe) -> Vec<Contender>;

#[derive(Clone, Copy, PartialEq)]
enum Against {
    CsvSerde,
    OurPlain,
}

const FLOOR_OF_THE_MEAN: f64 = 4.0;

#[derive(Clone, Copy)]
pub struct Shape {
    /// The topic, a colon and the shape.
    pub name: &'static str,
    pub make: Make,
    against: Against,
    /// The least ratio that is good enough.
    floor: Option<f64>,
}

impl Shape {
    pub const fn against_csv(name: &'static str, make: Make) -> Shape {
        let floor = if cfg!(debug_assertions) { 1.0 } else { 2.0 };
        Shape { name, make, against: Against::CsvSerde, floor: Some(floor) }
    }

    /// For a shape that csv + serde cannot handle.
    pub const fn against_plain(name: &'static str, make: Make) -> Shape {
        Shape { name, make, against: Against::OurPlain, floor: Some(0.3) }
    }

    /// A shape with no floor is shown, and left out of the mean and the worst.
    pub const fn with_floor(self, floor: Option<f64>) -> Shape {
        Shape { floor, ..self }
    }
}

pub fn print_ratios(shapes: &[Shape], recipe: Recipe, rounds: usize) {
    if cfg!(debug_assertions) {
        println!("This is a debug build, on both sides.\n");
    }
    for (against, title) in [(Against::CsvSerde, "csv + serde"), (Against::OurPlain, "our plain")] {
        let shapes: Vec<_> = shapes.iter().filter(|shape| shape.against == against).collect();
        if shapes.is_empty() {
            continue;
        }
        println!("| Shape | MB/s | MB/s of {title} | Ratio | |\n|---|--:|--:|--:|---|");
        let ratios: Vec<_> =
            shapes.iter().filter_map(|shape| print_row(shape, recipe, rounds)).collect();
        println!();
        let Some((worst, name)) = ratios.iter().min_by(|a, b| a.0.total_cmp(&b.0)) else {
            continue;
        };
        let logarithms: f64 = ratios.iter().map(|(ratio, _)| ratio.ln()).sum();
        let mean = (logarithms / ratios.len() as f64).exp();
        let has_floor = against == Against::CsvSerde && !cfg!(debug_assertions);
        let mark = if has_floor && mean < FLOOR_OF_THE_MEAN {
            format!(", UNDER {FLOOR_OF_THE_MEAN}x")
        } else {
            String::new()
        };
        println!(
            "Geometric mean of {}: {mean:.2}x{mark}. Worst: {worst:.2}x ({name}).\n",
            ratios.len()
        );
    }
}

/// Returns the ratio of a shape that has a floor.
fn print_row(shape: &Shape, recipe: Recipe, rounds: usize) -> Option<(f64, &'static str)> {
    let speeds = Speeds::measure((shape.make)(recipe).iter_mut().collect(), rounds);
    let ratio = speeds.lead_over(1);
    let mark = match shape.floor {
        Some(floor) if ratio < floor => format!("UNDER {floor}x"),
        Some(_) => String::new(),
        None => "no floor".into(),
    };
    println!(
        "| {} | {:.0} | {:.0} | {ratio:.2}x | {mark} |",
        shape.name,
        speeds.of(0),
        speeds.of(1)
    );
    shape.floor.map(|_| (ratio, shape.name))
}

pub fn print_instructions(shapes: &[Shape]) {
    println!("| Shape | Instructions per record | Against | Its instructions |\n|---|--:|---|--:|");
    for Shape { name, against, .. } in shapes {
        let [ours, theirs] = [0, 1].map(|side| instructions::per_record(name, side));
        let peer = if *against == Against::CsvSerde { "csv + serde" } else { "our plain" };
        println!("| {name} | {ours:.0} | {peer} | {theirs:.0} |");
    }
    println!("\nThe profiles are in {}.", instructions::profiles().display());
}
