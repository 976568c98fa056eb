//! The commands and their flags.

mod batch;
mod render;
mod service;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use tarstuff_jobs::input::Selection;
use tarstuff_jobs::size as bytes;
use tarstuff_puzzle::turns::{Direction, MAX_TURNS};
use tarstuff_puzzle::{Goal, Overrides, Solution, Square};
use tarstuff_solver::Options;

pub(crate) use self::batch::Batch;
pub(crate) use self::render::Render;
pub(crate) use self::service::{Serve, Worker};

const TURNS: &str = "Turn model";

const EXAMPLES: &str = "\
Examples:
  tarstuff solve data/rooms/cavern.room
  tarstuff solve my.hold --room \"First Level/1E\" --goal least-left
  tarstuff solve data/suites/small.room --certificates proofs
  tarstuff check proofs

Exit codes, the first that applies:
  2  bad usage or bad input
  1  a solution or certificate is wrong, or an audit found a shortcut
  3  a limit was hit
  0  every puzzle was decided, or every check passed";

/// Solves DROD tar, mud and gel puzzles and blob puzzles, and proves its answers.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Find the best solution of each puzzle, or prove that there is none
    #[command(after_help = "\
Examples:
  tarstuff solve data/rooms/cavern.room
  tarstuff solve data/rooms --goal most-babies --tie-break fewest-cuts --time-limit 5
  tarstuff solve my.hold --room \"First Level/1E\" --goal uncover --target 7,15
  printf 'TTTT\\nTTTT\\n' | tarstuff solve - --json")]
    Solve(Solve),
    /// Replay a solution, and say whether it is legal and meets the goal
    #[command(after_help = "Example:\n  printf 'TTT\\nTTT\\n' | tarstuff verify - --solution 1,0")]
    Verify(Verify),
    /// Check a level's intended solution, and look for ways round it
    #[command(
        after_help = "Examples:\n  tarstuff audit data/audits/shortcut.room --lynchpin 2,3\n  tarstuff audit my.hold --time-limit 10"
    )]
    Audit(Audit),
    /// Solve many puzzles into a folder, with reports; run it again to resume
    Batch(Batch),
    /// Find keys that play a solution of the cut model safely, or say at which cut that fails
    #[command(
        after_help = "Examples:\n  tarstuff keys data/rooms/cavern.room\n  tarstuff keys my.hold --room 1E --demos demos"
    )]
    Keys(Keys),
    /// Play recorded commands turn by turn, and print each state as JSON
    #[command(after_help = "Example:\n  tarstuff replay data/play/article.jsonl")]
    Replay(Replay),
    /// Check certificates, without trusting the solver
    #[command(
        after_help = "Examples:\n  tarstuff check proofs --explain\n  tarstuff check proofs --puzzle my.hold"
    )]
    Check(Check),
    /// Take puzzles over HTTP, and show the workbench
    #[command(
        after_help = "Examples:\n  tarstuff serve\n  tarstuff serve --database postgres://tarstuff@db/tarstuff --listen 0.0.0.0:8080 --token SECRET"
    )]
    Serve(Serve),
    /// Solve the jobs in a server's database
    #[command(
        after_help = "Example:\n  tarstuff worker --database postgres://tarstuff@db/tarstuff --workers 8"
    )]
    Worker(Worker),
    /// List the rooms of a hold that have tarstuff
    #[command(after_help = "Example:\n  tarstuff rooms data/holds/tar-and-mud.hold")]
    Rooms(Rooms),
    /// Write a hold's rooms as .room text
    #[command(after_help = "Example:\n  tarstuff export my.hold --room \"First Level/1E\" > east.room")]
    Export(Inputs),
    /// Draw a room, a solution or a proof as SVG
    Render(Render),
    /// Print the completions for a shell
    #[command(after_help = "Example:\n  tarstuff completions bash > tarstuff.bash")]
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    #[command(after_help = "Examples:\n  tarstuff man > tarstuff.1\n  tarstuff man --out man1")]
    Man {
        /// Write it into this folder, with a page for each command
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    #[command(name = tarstuff_jobs::TAKE_ORDERS, hide = true)]
    TakeOrders,
}

impl Command {
    pub(crate) fn wants_json(&self) -> bool {
        match self {
            Self::Solve(Solve { format, .. })
            | Self::Verify(Verify { format, .. })
            | Self::Audit(Audit { format, .. })
            | Self::Batch(Batch { format, .. })
            | Self::Keys(Keys { format, .. })
            | Self::Check(Check { format, .. })
            | Self::Rooms(Rooms { format, .. }) => format.json,
            Self::Replay(_) => true,
            _ => false,
        }
    }
}

#[derive(Args)]
pub(crate) struct Format {
    /// Print one JSON object a line, and nothing else
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub(crate) struct Inputs {
    /// A .room, .hold, .jsonl or .demo file, a folder of rooms and holds, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    pub(crate) paths: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) choices: Choices,
}

#[derive(Args)]
#[group(id = "choices")]
pub(crate) struct Choices {
    /// Replace the goal: clear, uncover, reach, most-babies, least-left or most-targets; with turns also conquer or win
    #[arg(long)]
    goal: Option<Goal>,
    /// Only this room, level or puzzle name; may be repeated
    #[arg(long = "room", value_name = "LEVEL/1N2E")]
    rooms: Vec<String>,
    /// Replace the targets; may be repeated
    #[arg(long = "target", value_name = "X,Y")]
    targets: Vec<Square>,
    /// Replace the squares where the player may start; may be repeated
    #[arg(long = "start", value_name = "X,Y")]
    starts: Vec<Square>,
    /// Replace the number of swords, which may all stab in one step
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=4))]
    swords: Option<u8>,
    /// Forbid cutting this square, or using its switcher, bomb or mimic; may be repeated
    #[arg(long, value_name = "X,Y")]
    forbid: Vec<Square>,
    /// What a step is [default: cuts, unless something calls for turns]
    #[arg(long, value_enum)]
    model: Option<Model>,
    /// The way that the player faces at the start, such as N or SW [default: as the room says, or any]
    #[arg(long, value_name = "DIRECTION", help_heading = TURNS)]
    facing: Option<Direction>,
    /// The most turns that a solution may take
    #[arg(long, value_name = "N", help_heading = TURNS, value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_TURNS)))]
    max_turns: Option<u32>,
    /// Play a hold's room without the elements that the model lacks, and say so
    #[arg(long, help_heading = TURNS)]
    omit_unknown: bool,
    /// The hold of a .demo file [default: whichever is in its folder]
    #[arg(long, value_name = "FILE", help_heading = TURNS)]
    hold: Option<PathBuf>,
}

impl Choices {
    pub(crate) fn selection(&self) -> Selection {
        let mut overrides = Overrides::default();
        (overrides.goal, overrides.swords) = (self.goal, self.swords);
        overrides.targets.clone_from(&self.targets);
        overrides.starts.clone_from(&self.starts);
        overrides.forbid.clone_from(&self.forbid);
        overrides.model = self.model.map(|model| match model {
            Model::Cuts => tarstuff_puzzle::Model::Cuts,
            Model::Turns => tarstuff_puzzle::Model::Turns,
        });
        (overrides.facing, overrides.max_turns, overrides.omit_unknown) =
            (self.facing, self.max_turns, self.omit_unknown);
        Selection {
            rooms: self.rooms.clone(),
            overrides,
            hold: self.hold.clone(),
            wants_demos: false,
            wants_game: false,
        }
    }
}

#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    pub(crate) inputs: Inputs,
    #[command(flatten)]
    pub(crate) search: Search,
    /// Write a certificate for each result into this folder
    #[arg(long, value_name = "DIR")]
    pub(crate) certificates: Option<PathBuf>,
    /// Write a .demo for each solution of a hold's room into this folder
    #[arg(long, value_name = "DIR", help_heading = TURNS)]
    pub(crate) demos: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

#[derive(Args)]
pub(crate) struct Search {
    /// How to search
    #[arg(long, value_enum, default_value_t = Algorithm::Auto)]
    algorithm: Algorithm,
    /// What to prefer among the best solutions of most-babies, least-left and most-targets
    #[arg(long, value_enum)]
    tie_break: Option<TieBreak>,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Args)]
pub(crate) struct Limits {
    /// The time for each puzzle
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Duration,
    /// The memory for each puzzle, such as 500M or 4G [default: half the machine's]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory_limit: Option<u64>,
    /// The threads for each puzzle [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Search {
    pub(crate) fn options(&self) -> Options {
        let mut options = self.limits.options();
        options.algorithm = match self.algorithm {
            Algorithm::Auto => tarstuff_solver::Algorithm::Auto,
            Algorithm::Bfs => tarstuff_solver::Algorithm::Bfs,
            Algorithm::Astar => tarstuff_solver::Algorithm::AStar,
        };
        options.fewest_cuts = self.tie_break.is_some();
        options
    }
}

impl Limits {
    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        options.time_limit = self.time_limit;
        options.memory_limit = self.memory_limit.unwrap_or(options.memory_limit);
        options.threads = self.threads.map_or(options.threads, usize::from);
        options
    }
}

#[derive(Args)]
pub(crate) struct Audit {
    #[command(flatten)]
    pub(crate) inputs: Inputs,
    /// The intended solution [default: the puzzle's solution: line, or the cuts of the room's demo, or the best]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(crate) solution: Option<Solution>,
    /// A cut that every solution is meant to need; may be repeated
    #[arg(long = "lynchpin", value_name = "X,Y")]
    pub(crate) lynchpins: Vec<Square>,
    /// A wrong attempt, to find the step at which it became hopeless
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(crate) attempt: Option<Solution>,
    /// How many different solutions to list
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..=1000))]
    pub(crate) solutions: u16,
    #[command(flatten)]
    pub(crate) search: Search,
    /// Write a certificate for the best solution, and for each "no", into this folder
    #[arg(long, value_name = "DIR")]
    pub(crate) certificates: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

#[derive(Args)]
pub(crate) struct Keys {
    #[command(flatten)]
    pub(crate) inputs: Inputs,
    /// The cuts to make, in order [default: the puzzle's solution: line, or else the best of the cut model]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(crate) solution: Option<Solution>,
    /// Let the given cuts come in any order
    #[arg(long)]
    pub(crate) any_order: bool,
    #[command(flatten)]
    pub(crate) limits: Limits,
    /// Write a .demo for each solution of a hold's room into this folder
    #[arg(long, value_name = "DIR", help_heading = TURNS)]
    pub(crate) demos: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

#[derive(Args)]
pub(crate) struct Replay {
    /// Rooms with commands, one JSON object a line, or - for standard input
    #[arg(required = true, value_name = "FILE.jsonl")]
    pub(crate) paths: Vec<PathBuf>,
    #[command(flatten)]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Model {
    /// One cut; the player walks freely between cuts
    Cuts,
    /// One key press, as in the game: babies chase, mimics copy, mothers grow
    Turns,
}

#[derive(Clone, Copy, ValueEnum)]
enum Algorithm {
    /// The strongest method for each puzzle
    Auto,
    /// Plain breadth-first search, as a reference
    Bfs,
    /// A* search
    Astar,
}

#[derive(Clone, Copy, ValueEnum)]
enum TieBreak {
    FewestCuts,
}

#[derive(Args)]
pub(crate) struct Verify {
    #[command(flatten)]
    pub(crate) inputs: Inputs,
    /// The steps, such as "3,2 4,5", or keys, such as 66wq5 [default: the puzzle's solution: line, or a hold's demos]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(crate) solution: Option<Solution>,
    #[command(flatten)]
    format: Format,
}

#[derive(Args)]
#[command(mut_group("choices", |choices| choices.requires("puzzle")))]
pub(crate) struct Check {
    /// A certificate, a folder of .cert.json files, or - for standard input
    #[arg(required = true, value_name = "CERTIFICATE")]
    pub(crate) paths: Vec<PathBuf>,
    /// Put the argument in a player's words, and draw it on the room
    #[arg(long)]
    pub(crate) explain: bool,
    /// Require each certificate to be about one of the puzzles in this input
    #[arg(long, value_name = "FILE")]
    pub(crate) puzzle: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
    #[command(flatten, next_help_heading = "With --puzzle, as they were given to solve")]
    pub(crate) choices: Choices,
}

#[derive(Args)]
pub(crate) struct Rooms {
    /// A .hold file, a folder of them, or - for standard input
    #[arg(required = true, value_name = "HOLD")]
    pub(crate) paths: Vec<PathBuf>,
    #[command(flatten)]
    format: Format,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    // Thirty years is as good as for ever, and can still be added to the clock.
    const LONGEST: f64 = 1e9;
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .map(|it| Duration::from_secs_f64(it.min(LONGEST)))
        .ok_or("give seconds above 0, such as 60 or 0.5")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_time_above_zero_is_a_limit() {
        assert_eq!(seconds("0.25"), Ok(Duration::from_millis(250)));
        assert_eq!(seconds("1e300"), Ok(Duration::from_secs(1_000_000_000)));
        assert!(["", "0", "-1", "NaN", "1m"].map(seconds).iter().all(Result::is_err));
    }
}
