//! Times contenders in turns.

use std::time::Instant;

/// Does the work once, and returns how many records that was.
pub type Run = Box<dyn FnMut() -> u64>;

pub struct Contender {
    pub name: &'static str,
    /// Of the file that is read or written.
    pub bytes: usize,
    pub run: Run,
}

impl Contender {
    fn megabytes_per_second(&mut self) -> f64 {
        let start = Instant::now();
        (self.run)();
        self.bytes as f64 / 1e6 / start.elapsed().as_secs_f64()
    }
}

/// The MB/s of each contender in each round.
pub struct Speeds(Vec<Vec<f64>>);

impl Speeds {
    /// Machines have slow spells, so the contenders take turns and each round gives its own ratio.
    pub fn measure(mut contenders: Vec<&mut Contender>, rounds: usize) -> Speeds {
        let round = |_| contenders.iter_mut().map(|each| each.megabytes_per_second()).collect();
        Speeds((0..rounds).map(round).collect())
    }

    pub fn of(&self, contender: usize) -> f64 {
        median(self.0.iter().map(|round| round[contender]).collect())
    }

    /// How many times as fast as this contender the first one is.
    pub fn lead_over(&self, contender: usize) -> f64 {
        median(self.0.iter().map(|round| round[0] / round[contender]).collect())
    }
}

pub fn median(mut numbers: Vec<f64>) -> f64 {
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}
