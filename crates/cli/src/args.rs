//! The commands and their flags.

mod batch;
mod common;
mod export;
mod render;
#[cfg(feature = "service")]
mod service;
mod values;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use tarstuff_jobs::request::{Choices, Limits, Search, Solutions, TURNS};
use tarstuff_puzzle::{Solution, Square};

pub(crate) use self::batch::{Batch, Shift, Survey};
pub(crate) use self::common::Inputs;
use self::common::{After, Format};
pub(crate) use self::export::Export;
pub(crate) use self::render::Render;
#[cfg(feature = "service")]
pub(crate) use self::service::{Serve, Worker};
pub(crate) use self::values::Values;

const EXAMPLES: &str = "\
Examples:
  tarstuff survey my.hold --out survey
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
    /// Ask of each room of a hold whether it can be won, and list what to worry about
    Survey(Survey),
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
        after_help = "Examples:\n  tarstuff serve\n  tarstuff serve --open my.hold\n  tarstuff serve --database postgres://tarstuff@db/tarstuff --listen 0.0.0.0:8080 --token SECRET"
    )]
    #[cfg(feature = "service")]
    Serve(Serve),
    /// Solve the jobs in a server's database
    #[command(
        after_help = "Example:\n  tarstuff worker --database postgres://tarstuff@db/tarstuff --workers 8"
    )]
    #[cfg(feature = "service")]
    Worker(Worker),
    /// List the rooms of a hold that have tarstuff
    #[command(after_help = "Example:\n  tarstuff rooms data/holds/tar-and-mud.hold")]
    Rooms(Rooms),
    /// List each blob of tarstuff with its balance: its light knots less its dark ones
    Values(Values),
    /// Write rooms as .room text, or as a hold for the game
    Export(Export),
    /// Draw a room, a solution or a proof as SVG or PNG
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
            | Self::Survey(Survey { format, .. })
            | Self::Keys(Keys { format, .. })
            | Self::Values(Values { format, .. })
            | Self::Check(Check { format, .. })
            | Self::Rooms(Rooms { format, .. }) => format.json,
            Self::Replay(_) => true,
            _ => false,
        }
    }
}

#[derive(Args)]
pub(crate) struct Solve {
    #[command(flatten)]
    pub(crate) inputs: Inputs,
    #[command(flatten)]
    pub(crate) after: After,
    #[command(flatten)]
    pub(crate) search: Search,
    /// Keys to start from, such as 66wq5; the answer is never worse [default: the puzzle's own, or its demo]
    #[arg(long, value_name = "KEYS", help_heading = TURNS)]
    pub(crate) solution: Option<Solution>,
    /// Write a certificate for each result into this folder
    #[arg(long, value_name = "DIR")]
    pub(crate) certificates: Option<PathBuf>,
    /// Put the proof in a player's words, and draw it on the room
    #[arg(long, conflicts_with = "json")]
    pub(crate) explain: bool,
    /// Write a .demo for each solution of a hold's room into this folder
    #[arg(long, value_name = "DIR", help_heading = TURNS)]
    pub(crate) demos: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

#[derive(Args)]
// An audit must know the best solution, so it never stops at the first.
#[command(mut_arg("first", |it| it.hide(true)))]
pub(crate) struct Audit {
    #[command(flatten)]
    pub(crate) inputs: Inputs,
    /// The intended cuts or keys [default: the puzzle's solution: line, or the room's demo, or the best]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(crate) solution: Option<Solution>,
    /// A cut that every solution is meant to need, or with turns an orb, a plate or a potion; may be repeated
    #[arg(long = "lynchpin", value_name = "X,Y")]
    pub(crate) lynchpins: Vec<Square>,
    /// A wrong attempt, to find the step at which it became hopeless
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(crate) attempt: Option<Solution>,
    /// How many different solutions to list
    #[arg(long, value_name = "N", default_value_t = Solutions::DEFAULT.get(), value_parser = solutions)]
    pub(crate) solutions: u16,
    #[command(flatten)]
    pub(crate) search: Search,
    /// Write a certificate for the best solution, and for each "no", into this folder
    #[arg(long, value_name = "DIR")]
    pub(crate) certificates: Option<PathBuf>,
    /// Write a .demo for the best solution of a hold's room, and for each way round a lynchpin, into this folder
    #[arg(long, value_name = "DIR", help_heading = TURNS)]
    pub(crate) demos: Option<PathBuf>,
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
    /// List the rooms without tarstuff too
    #[arg(long)]
    pub(crate) all_rooms: bool,
    #[command(flatten)]
    format: Format,
}

fn solutions(text: &str) -> Result<u16, String> {
    text.parse().map(Solutions::get)
}
