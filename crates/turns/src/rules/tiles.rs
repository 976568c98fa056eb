//! The tiles that do something, a file for each.

mod bombs;
mod crumbly;
mod doors;
mod fuses;
mod gates;
mod heat;
mod mirrors;
mod plates;
mod potions;
mod tarstuff;
mod tokens;
mod trapdoors;
mod tunnels;
