//! Which puzzles are wanted, and what to change in them.

use std::path::PathBuf;

use clap::Args;
use serde::Deserialize;
use tarstuff_puzzle::turns::{Direction, Exit, MAX_TURNS};
use tarstuff_puzzle::{Goal, Overrides, Square};
use utoipa::ToSchema;

use super::count::Count;
use super::word::ModelWord;
use crate::input::Selection;

/// The heading in `--help` of the flags that only the turn model has.
pub const TURNS: &str = "Turn model";

type Swords = Count<1, 4>;
type Turns = Count<0, MAX_TURNS>;

#[derive(Args, Deserialize, ToSchema)]
#[group(id = "choices")]
pub struct Choices {
    /// `clear`, `uncover`, `reach`, `most-babies`, `least-left` or `most-targets`; with turns also `conquer` or `win`.
    #[arg(long)]
    #[arg(
        help = "Replace the goal: clear, uncover, reach, most-babies, least-left or most-targets; with turns also conquer or win"
    )]
    #[schema(value_type = Option<String>)]
    goal: Option<Goal>,

    /// Only these rooms, levels or puzzle names, such as `Eighth Level/1S1E`. `1S1E demo` or `demo 2` is a demo.
    #[arg(long = "room", value_name = "LEVEL/1N2E")]
    #[arg(
        help = "Only this room, level or puzzle name, or a hold's demo, as in \"1N2E demo\"; may be repeated"
    )]
    #[serde(default)]
    rooms: Vec<String>,

    /// Replaces the targets. A square is `"x,y"`.
    #[arg(long = "target", value_name = "X,Y")]
    #[arg(help = "Replace the targets; may be repeated")]
    #[schema(value_type = Vec<String>)]
    #[serde(default)]
    targets: Vec<Square>,

    /// Replaces the squares where the player may start.
    #[arg(long = "start", value_name = "X,Y")]
    #[arg(help = "Replace the squares where the player may start; may be repeated")]
    #[schema(value_type = Vec<String>)]
    #[serde(default)]
    starts: Vec<Square>,

    #[arg(long, value_name = "N")]
    #[arg(help = "Replace the number of swords, which may all stab in one step")]
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 4)]
    swords: Option<Swords>,

    /// Forbids cutting these squares, or using their switchers, bombs or mimics; with turns, their orbs, plates and potions too.
    #[arg(long, value_name = "X,Y")]
    #[arg(help = "Forbid cutting this square, or using what lies there; may be repeated")]
    #[schema(value_type = Vec<String>)]
    #[serde(default)]
    forbid: Vec<Square>,

    #[arg(long, value_enum)]
    #[arg(help = "What a step is [default: cuts, unless something calls for turns]")]
    #[schema(inline)]
    model: Option<ModelWord>,

    /// In the turn model, the way that the player faces at the start, such as `N` or `SW`.
    #[arg(long, value_name = "DIRECTION", help_heading = TURNS)]
    #[arg(
        help = "The way that the player faces at the start, such as N or SW [default: as the room says, or any]"
    )]
    #[schema(value_type = Option<String>)]
    facing: Option<Direction>,

    /// In the turn model, the most turns that a solution may take.
    #[arg(long, value_name = "N", help_heading = TURNS)]
    #[arg(help = "The most turns that a solution may take")]
    #[schema(value_type = Option<u32>)]
    max_turns: Option<Turns>,

    /// In the turn model, the ways out that count for `win`: a square of one, `N`, `E`, `S`, `W`, `stairs` or `other`.
    #[arg(long, value_name = "WAY", help_heading = TURNS)]
    #[arg(
        help = "Win by this way out: a square of it, N, E, S, W, stairs, or other for any but the way in; may be repeated"
    )]
    #[schema(value_type = Vec<String>)]
    #[serde(default)]
    leave_by: Vec<Exit>,

    /// Plays a hold's room without the elements that the turn model lacks.
    #[arg(long, help_heading = TURNS)]
    #[arg(help = "Play a hold's room without the elements that the model lacks, and say so")]
    #[serde(default)]
    omit_unknown: bool,

    /// Takes a hold's rooms without tarstuff too, in the turn model.
    #[arg(long, help_heading = TURNS)]
    #[arg(help = "Take a hold's rooms without tarstuff too")]
    #[serde(default)]
    all_rooms: bool,

    /// In the turn model, opens a hold's master and hold-complete walls.
    #[arg(long, help_heading = TURNS)]
    #[arg(help = "Open a hold's master and hold-complete walls")]
    #[serde(default)]
    mastered: bool,

    /// In the turn model, toggles a hold's blue gates, as in a level that is complete.
    #[arg(long, help_heading = TURNS)]
    #[arg(help = "Toggle a hold's blue gates, as in a level that is complete")]
    #[serde(default)]
    level_complete: bool,

    // Only a flag: no client may name a file of the server's.
    #[arg(long, value_name = "FILE", help_heading = TURNS)]
    #[arg(help = "The hold of a .demo file [default: whichever is in its folder]")]
    #[serde(skip)]
    hold: Option<PathBuf>,
}

impl Choices {
    pub fn selection(&self) -> Selection {
        // With every field named, the compiler warns of one that is not used.
        let Self {
            goal,
            rooms,
            targets,
            starts,
            swords,
            forbid,
            model,
            facing,
            max_turns,
            leave_by,
            omit_unknown,
            all_rooms,
            mastered,
            level_complete,
            hold,
        } = self;
        let mut overrides = Overrides::default();
        overrides.goal = *goal;
        overrides.targets = targets.clone();
        overrides.starts = starts.clone();
        overrides.swords = swords.map(Count::get);
        overrides.forbid = forbid.clone();
        overrides.model = model.map(|word| word.meaning);
        overrides.facing = *facing;
        overrides.max_turns = max_turns.map(Count::get);
        overrides.leave_by = leave_by.clone();
        overrides.omit_unknown = *omit_unknown;
        overrides.mastered = *mastered;
        overrides.level_complete = *level_complete;
        Selection {
            rooms: rooms.clone(),
            all_rooms: *all_rooms,
            overrides,
            hold: hold.clone(),
            ..Selection::default()
        }
    }
}
