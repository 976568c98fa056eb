//! Choices among a few words. The libraries declare the enums, and each gets its words here.

use clap::ValueEnum;
use clap::builder::PossibleValue;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use tarstuff_puzzle::Model;
use tarstuff_solver::Algorithm;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

// The schema's derive takes only plain names.
pub(super) type ModelWord = Word<Model>;
pub(super) type AlgorithmWord = Word<Algorithm>;

#[derive(Clone, Copy)]
pub(super) struct Word<T> {
    pub(super) meaning: T,
    text: &'static str,
    help: &'static str,
}

pub(super) trait Worded: Copy + 'static {
    const WORDS: &[Word<Self>];
}

impl Worded for Model {
    const WORDS: &[Word<Self>] = &[
        Word { meaning: Self::Cuts, text: "cuts", help: "One cut; the player walks freely between cuts" },
        Word {
            meaning: Self::Turns,
            text: "turns",
            help: "One key press, as in the game: babies chase, mimics copy, mothers grow",
        },
    ];
}

impl Worded for Algorithm {
    const WORDS: &[Word<Self>] = &[
        Word { meaning: Self::Auto, text: "auto", help: "The strongest method for each puzzle" },
        Word { meaning: Self::Bfs, text: "bfs", help: "Plain breadth-first search, as a reference" },
        Word { meaning: Self::AStar, text: "astar", help: "A* search" },
    ];
}

impl<T: Worded> ValueEnum for Word<T> {
    fn value_variants<'a>() -> &'a [Self] {
        T::WORDS
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.text).help(self.help))
    }
}

impl<'de, T: Worded> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let given = String::deserialize(deserializer)?;
        let word = T::WORDS.iter().find(|word| word.text == given);
        word.copied().ok_or_else(|| {
            let known: Vec<String> = T::WORDS.iter().map(|word| format!("`{}`", word.text)).collect();
            D::Error::custom(format!("unknown variant `{given}`, expected one of {}", known.join(", ")))
        })
    }
}

impl<T: Worded> PartialSchema for Word<T> {
    fn schema() -> RefOr<Schema> {
        let words = T::WORDS.iter().map(|word| word.text);
        ObjectBuilder::new().schema_type(Type::String).enum_values(Some(words)).into()
    }
}

impl<T: Worded> ToSchema for Word<T> {}
