//! A row for each element of the game. Text, JSON, holds and both drawings take from here what an element
//! is called and how it is shown.

use std::str::FromStr;

use super::elements::DoorColour::{Black, Blue, Green, Red, Yellow};
use super::elements::{Ground, Mark, Potion, Species, Thing};
use super::keys::Direction::{self, E, N, NE, NW, S, SE, SW, W};
use super::keys::Side;
use crate::Kind::{Gel, Mud, Tar};
use crate::Switcher::{GelMud, TarGel, TarMud};
use crate::text::{NotationError, one_of};

/// What is known of an element without the rules.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// What players call it.
    pub name: &'static str,
    /// What the game's recordings call it, if not its name without the spaces.
    short_name: Option<&'static str>,
    /// What stands for it in a map. An element without one is listed apart from the map.
    pub symbol: Option<char>,
    /// The two columns that show it in a terminal.
    pub sign: &'static str,
    /// The name of its drawing.
    pub picture: &'static str,
    /// The game's numbers for it, as a tile or as a monster. All but the first are other looks. What
    /// only comes about in play has none.
    pub numbers: &'static [u8],
    /// What tells it from the others with its number. Empty if there are none.
    pub parameters: &'static [u8],
    /// Whether it keeps the player off its square.
    pub blocks: bool,
    /// Whether it must die for the room to be conquered.
    pub is_hostile: bool,
}

/// The game's number for every token.
const TOKEN: u8 = 46;

const fn row(name: &'static str, sign: &'static str, picture: &'static str, numbers: &'static [u8]) -> Entry {
    Entry {
        name,
        short_name: None,
        symbol: None,
        sign,
        picture,
        numbers,
        parameters: &[],
        blocks: false,
        is_hostile: false,
    }
}

impl Entry {
    const fn typed(self, symbol: char) -> Self {
        Self { symbol: Some(symbol), ..self }
    }

    const fn or(self, short_name: &'static str) -> Self {
        Self { short_name: Some(short_name), ..self }
    }

    const fn with(self, parameters: &'static [u8]) -> Self {
        Self { parameters, ..self }
    }

    const fn blocking(self) -> Self {
        Self { blocks: true, ..self }
    }

    const fn hostile(self) -> Self {
        Self { is_hostile: true, ..self.blocking() }
    }
}

/// Makes both a list and an exhaustive match of the rows, so that the compiler misses no element.
/// After a `|` comes a pattern for all the values that share the row.
macro_rules! rows {
    ($type:ident: $($variant:ident $(($($detail:tt)+))? $(| $others:pat_param)? => $entry:expr,)+) => {
        impl $type {
            /// One value for each row of the catalogue.
            #[doc(hidden)]
            pub const LISTED: &[Self] = &[$(Self::$variant $(($($detail)+))?),+];

            /// Its row.
            #[doc(hidden)]
            pub const fn entry(self) -> &'static Entry {
                match self {
                    $(Self::$variant $(($($detail)+))? $(| $others)? => &const { $entry },)+
                }
            }

            /// The value that stands for its row, whichever way this one faces.
            #[doc(hidden)]
            pub const fn listed(self) -> Self {
                match self {
                    $(Self::$variant $(($($detail)+))? $(| $others)? => Self::$variant $(($($detail)+))?,)+
                }
            }
        }
    };
}

rows! { Ground:
    Floor          => row("floor",               " .", "floor",          &[1, 54, 55, 56, 57, 58, 65]).typed('.'),
    Wall           => row("wall",                "##", "wall",           &[4, 66, 83]).typed('#').blocking(),
    Crumbly        => row("crumbly wall",        " %", "crumbly",        &[5]).typed('%').blocking(),
    Pit            => row("pit",                 " _", "pit",            &[2, 82]).typed('_').blocking(),
    Water          => row("deep water",          " w", "water",          &[67]).typed('w').blocking(),
    Trapdoor       => row("trapdoor",            " t", "trapdoor",       &[11]).typed('t'),
    WaterTrapdoor  => row("trapdoor over water", " u", "water-trapdoor", &[72]).typed('u'),
    Plate          => row("plate",               " p", "plate",          &[78]).typed('p'),
    Stairs         => row("stairs",              " >", "stairs",         &[3, 61]).typed('>'),
    Closed(Yellow) => row("yellow door",         " Y", "yellow-closed",  &[9]).typed('Y').blocking(),
    Closed(Red)    => row("red gate",            " R", "red-closed",     &[8]).typed('R').blocking(),
    Closed(Black)  => row("black gate",          " B", "black-closed",   &[37]).typed('B').blocking(),
    Closed(Green)  => row("green gate",          " V", "green-closed",   &[7]).typed('V').blocking(),
    Open(Yellow)   => row("open yellow door",    " y", "yellow-open",    &[10]).typed('y'),
    Open(Red)      => row("open red gate",       " r", "red-open",       &[70]).typed('r'),
    Open(Black)    => row("open black gate",     " b", "black-open",     &[71]).typed('b'),
    Open(Green)    => row("open green gate",     " v", "green-open",     &[68]).typed('v'),
    Closed(Blue)   => row("blue gate",           " L", "blue-closed",    &[6]).typed('L').blocking(),
    Open(Blue)     => row("open blue gate",      " l", "blue-open",      &[69]).typed('l'),
    Secret         => row("secret wall",         " s", "secret",         &[62]).typed('s').blocking(),
    Hot            => row("hot tile",            " h", "hot",            &[75]).typed('h'),
    Oremites       => row("oremites",            " ;", "oremites",       &[73]).typed('o'),
    Tunnel(Side::N) => row("tunnel",             "n↑", "tunnel",         &[47]),
    Tunnel(Side::E) => row("tunnel",             "n→", "tunnel",         &[63]),
    Tunnel(Side::S) => row("tunnel",             "n↓", "tunnel",         &[48]),
    Tunnel(Side::W) => row("tunnel",             "n←", "tunnel",         &[64]),
}

rows! { Mark:
    Arrow(N)  => row("force arrow",  " ↑", "arrow", &[13]),
    Arrow(NE) => row("force arrow",  " ↗", "arrow", &[14]),
    Arrow(E)  => row("force arrow",  " →", "arrow", &[15]),
    Arrow(SE) => row("force arrow",  " ↘", "arrow", &[16]),
    Arrow(S)  => row("force arrow",  " ↓", "arrow", &[17]),
    Arrow(SW) => row("force arrow",  " ↙", "arrow", &[18]),
    Arrow(W)  => row("force arrow",  " ←", "arrow", &[19]),
    Arrow(NW) => row("force arrow",  " ↖", "arrow", &[20]),
    Ortho     => row("ortho square", " ┼", "ortho", &[45]),
}

rows! { Thing:
    Tarstuff(Tar)    => row("tar",              " T", "tar",     &[35]).typed('T').blocking(),
    Tarstuff(Mud)    => row("mud",              " M", "mud",     &[60]).typed('M').blocking(),
    Tarstuff(Gel)    => row("gel",              " G", "gel",     &[76]).typed('G').blocking(),
    Switcher(TarMud) => row("tar-mud switcher", "TM", "tar-mud", &[TOKEN]).with(&[2, 130]).typed('1'),
    Switcher(TarGel) => row("tar-gel switcher", "TG", "tar-gel", &[TOKEN]).with(&[3, 131]).typed('2'),
    Switcher(GelMud) => row("gel-mud switcher", "GM", "gel-mud", &[TOKEN]).with(&[4, 132]).typed('3'),
    Bomb             => row("bomb",             " *", "bomb",    &[43]).typed('*').blocking(),
    Orb              => row("orb",              " O", "orb",     &[24]).typed('O').blocking(),
    Fuse             => row("fuse",             " f", "fuse",    &[44]).typed('~'),
    Obstacle         => row("obstacle",         " &", "obstacle", &[12]).typed('&').blocking(),
    Scroll           => row("scroll",           " §", "scroll",  &[23]).typed('?'),
    Mirror           => row("mirror",           "[]", "mirror",  &[49]).typed('m').blocking(),
    Disarm           => row("disarm token",     " d", "disarm",  &[TOKEN]).with(&[7, 135]).typed('4'),

    RotateClockwise     => row("clockwise token",     " ↻", "clockwise",     &[TOKEN]).with(&[0, 129]).typed('5'),
    RotateAnticlockwise => row("anticlockwise token", " ↺", "anticlockwise", &[TOKEN]).with(&[1, 128]).typed('6'),

    Potion(Potion::Mimic)        => row("mimic potion",        "!m", "mimic-potion",        &[22]),
    Potion(Potion::Invisibility) => row("invisibility potion", "!i", "invisibility-potion", &[21]),
    Potion(Potion::Speed)        => row("speed potion",        "!s", "speed-potion",        &[38]),
    Potion(Potion::Clone)        => row("clone potion",        "!c", "clone-potion",        &[50]),
    Potion(Potion::Decoy)        => row("decoy potion",        "!d", "decoy-potion",        &[51]),
}

rows! { Species:
    Mimic(N) | Self::Mimic(_)       => row("mimic",          "Mi", "mimic",      &[11]).blocking(),
    Clone(N) | Self::Clone(_)       => row("clone",          "Cl", "clone",      &[19]).blocking(),
    Decoy(N) | Self::Decoy(_)       => row("decoy",          "De", "decoy",      &[20]).blocking(),
    Baby(Tar)                       => row("tar baby",       "Tb", "tar-baby",   &[9]).hostile(),
    Baby(Mud)                       => row("mud baby",       "Mb", "mud-baby",   &[31]).hostile(),
    Baby(Gel)                       => row("gel baby",       "Gb", "gel-baby",   &[33]).hostile(),
    Mother(Tar)                     => row("tar mother",     "Tm", "tar-mother", &[8]).hostile(),
    Mother(Mud)                     => row("mud mother",     "Mm", "mud-mother", &[30]).hostile(),
    Mother(Gel)                     => row("gel mother",     "Gm", "gel-mother", &[32]).hostile(),
    Roach                           => row("roach",          "Ro", "roach",      &[0]).hostile(),
    Queen                           => row("roach queen",    "Qu", "queen",      &[1]).or("queen").hostile(),
    Egg(0) | Self::Egg(_)           => row("roach egg",      "Eg", "egg",        &[2]).or("egg").hostile(),
    Eye(N) | Self::Eye(_)           => row("evil eye",       "E↑", "eye",        &[6]).or("eye").hostile(),
    AwakeEye(N) | Self::AwakeEye(_) => row("awake evil eye", "Ey", "awake-eye",  &[]).or("awake eye").hostile(),
    Wraithwing                      => row("wraithwing",     "Wr", "wraithwing", &[5]).hostile(),
    Spider                          => row("spider",         "Sp", "spider",     &[12]).hostile(),
    Goblin                          => row("goblin",         "Go", "goblin",     &[3]).hostile(),
    Brain                           => row("brain",          "Br", "brain",      &[10]).hostile(),
    Serpent                         => row("serpent",        "Se", "serpent",    &[7]).hostile(),
    Wubba                           => row("wubba",          "Wu", "wubba",      &[21]).blocking(),
    Seep                            => row("seep",           "Sz", "seep",       &[22]).hostile(),
    Golem                           => row("rock golem",     "Gl", "golem",      &[15]).or("golem").hostile(),
    Rubble                          => row("rubble",         "::", "rubble",     &[]).blocking(),
}

/// Each square of a serpent but its head.
pub const SERPENT_BODY: Entry = row("serpent's body", "══", "serpent-body", &[]).blocking();

/// Anything that has a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each name says it all")]
pub enum Element {
    Ground(Ground),
    Mark(Mark),
    Thing(Thing),
    Monster(Species),
}

impl Element {
    /// One for each row, from the ground up.
    pub fn all() -> impl Iterator<Item = Self> {
        let grounds = Ground::LISTED.iter().copied().map(Self::Ground);
        let marks = Mark::LISTED.iter().copied().map(Self::Mark);
        let things = Thing::LISTED.iter().copied().map(Self::Thing);
        let monsters = Species::LISTED.iter().copied().map(Self::Monster);
        grounds.chain(marks).chain(things).chain(monsters)
    }

    /// Its row.
    pub const fn entry(self) -> &'static Entry {
        match self {
            Self::Ground(ground) => ground.entry(),
            Self::Mark(mark) => mark.entry(),
            Self::Thing(thing) => thing.entry(),
            Self::Monster(species) => species.entry(),
        }
    }

    /// The way to turn its picture, which is drawn pointing north.
    pub const fn pointing(self) -> Option<Direction> {
        match self {
            Self::Mark(Mark::Arrow(direction)) | Self::Monster(Species::Eye(direction)) => Some(direction),
            Self::Ground(Ground::Tunnel(side)) => Some(side.direction()),
            Self::Ground(_) | Self::Mark(_) | Self::Thing(_) | Self::Monster(_) => None,
        }
    }
}

impl Entry {
    /// What JSON calls it.
    pub fn id(&self) -> String {
        self.short_name.unwrap_or(self.name).replace(' ', "")
    }

    /// Whether the game means this element by a number and its parameter.
    pub fn has_number(&self, number: u8, parameter: u8) -> bool {
        self.numbers.contains(&number) && (self.parameters.is_empty() || self.parameters.contains(&parameter))
    }
}

impl Ground {
    /// The character that stands for it.
    pub fn symbol(self) -> char {
        self.entry().symbol.unwrap_or('.')
    }

    /// Whether the player can stand on it.
    pub const fn is_walkable(self) -> bool {
        !self.entry().blocks
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        Self::LISTED.iter().copied().find(|ground| ground.entry().symbol == Some(symbol))
    }
}

impl Thing {
    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        Self::LISTED.iter().copied().find(|thing| thing.entry().symbol == Some(symbol))
    }
}

impl FromStr for Potion {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let potion = |thing: &Thing| if let Thing::Potion(potion) = thing { Some(*potion) } else { None };
        one_of(
            Thing::LISTED.iter().filter_map(potion),
            text,
            "a potion: mimic, invisibility, speed, clone or decoy",
        )
    }
}
