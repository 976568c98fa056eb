//! The monsters, a file for each.

mod baby;
mod brain;
mod clone;
mod eye;
mod goblin;
mod golem;
mod mimic;
mod mother;
mod order;
mod queen;
mod roach;
mod seep;
mod serpent;
mod wraithwing;
