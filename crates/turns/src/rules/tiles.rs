//! The tiles that do something, a file for each.

mod bombs;
mod crumbly;
mod doors;
mod fuses;
mod gates;
mod plates;
mod tarstuff;
mod tokens;
mod trapdoors;
